"""The player: a state, what keys and the clock do to it, its screen, and the loop."""
