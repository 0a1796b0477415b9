"""The terminal on each operating system: its keys, its escape codes and what it can show."""
