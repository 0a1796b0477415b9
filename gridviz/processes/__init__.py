"""Runs a built program on texts, under limits, and reads what it left. Knows no language."""
