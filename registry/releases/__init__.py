"""Fitted snapshots of the pool."""
