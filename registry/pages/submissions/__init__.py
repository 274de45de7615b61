"""Drafts, their review and their uploads."""
