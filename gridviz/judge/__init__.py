"""Runs a solution, searches for a case that it fails, shrinks that, and names the mistake.

Knows no game and draws nothing.
"""
