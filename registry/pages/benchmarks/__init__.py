"""The pages, charts and API of the baselines."""
