"""What is on its way in: submissions, uploads, checks and review."""
