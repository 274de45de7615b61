"""The multilevel models that map acoustic factors to emotions."""
