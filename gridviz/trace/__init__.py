"""Recovers the states that a solution goes through, and finds where they leave the rules."""
