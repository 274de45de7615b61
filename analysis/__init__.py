"""The science: arrays and data frames in, plain results out."""
