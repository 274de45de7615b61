"""Measurements of speed and calibration. `docs/performance.md` has the results."""
