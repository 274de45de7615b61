"""Finding corpora, and their pages, rows and access."""
