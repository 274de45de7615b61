"""Agreement of raters and recognition baselines, for every corpus that we hold."""
