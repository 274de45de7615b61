"""Archives, sheets, patterns and layouts. Limits come in as arguments."""
