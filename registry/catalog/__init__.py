"""What is published: corpora, their versions, the data that we hold, and access to it."""
