"""What has been extracted from audio, by checksum and feature set."""
