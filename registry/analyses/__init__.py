"""Analyses of the pool, as they are stored. Releases are the numbered ones."""
