"""Ranks the lines that a divergence may come from."""
