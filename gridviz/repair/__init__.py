"""Searches for an edit after which a program passes."""
