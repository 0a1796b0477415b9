"""The commands: read the options, wire the parts together, and print."""
