"""The Django project, with one app per subject."""
