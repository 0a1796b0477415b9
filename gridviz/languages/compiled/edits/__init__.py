"""Edits of C, C++ and Java programs, which are compiled many at a time."""
