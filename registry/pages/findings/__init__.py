"""A release’s pages. Each sentence that states a finding is made from the numbers."""
