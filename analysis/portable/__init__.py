"""A release as one file of aggregates, and the one that ships with the package."""
