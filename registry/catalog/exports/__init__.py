"""Data on its way out. Everything streams, and every caller checks access first."""
