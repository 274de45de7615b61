"""Acoustic feature sets."""
