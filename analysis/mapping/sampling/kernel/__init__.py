"""The log density of all seven models and its gradient, compiled by Numba."""
