"""Read and check a corpus as it arrives. Nothing here needs a database."""
