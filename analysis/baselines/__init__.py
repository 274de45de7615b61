"""Recognition baselines from three papers, all under one protocol."""
