"""Small edits of a Python program, and a quick way to try them. Only this knows its syntax."""
