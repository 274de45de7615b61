"""Background work, for those who wait for it or run it."""
