"""Scenes as lines of Rich segments. Knows no game and does no I/O."""
