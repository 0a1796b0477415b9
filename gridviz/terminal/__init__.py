"""The only code that knows about operating systems, keys and escape codes."""
