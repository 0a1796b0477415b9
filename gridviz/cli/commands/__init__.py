"""One file a command. Only the one that is called is imported.

Its `make_command` returns the function that Typer calls. That is made on demand because its help is
in the reader's language.
"""
