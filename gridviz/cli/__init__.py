"""The command line: read the options, call the other packages, and print.

`app` lists the commands. Each has a file in `commands`, and its JSON in `as_json`. The other files
are what several commands share.
"""
