"""How a Python program is read, spelled and run for the search for a fix."""
