"""A corpus beside a release: its profiles, audit, recognition, neighbours and doubtful labels."""
