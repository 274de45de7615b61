"""What allauth does not do for an account."""
