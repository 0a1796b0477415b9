"""What is shown of a run, as data. The terminal, plain text and every export draw a `View`.

There are three: `rules` for a game, `recording` for a program, and `report` for a program beside
its reference.
"""
