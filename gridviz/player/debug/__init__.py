"""The player's mode for `debug` and `compare`: two boards, and the way to the fault."""
