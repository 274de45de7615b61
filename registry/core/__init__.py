"""What every other part uses: storage, mail, the audit log and limits."""
