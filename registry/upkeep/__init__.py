"""Looking after an installation’s data: backups, checksums and tidying."""
