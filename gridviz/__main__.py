"""`python -m gridviz`."""

from gridviz.cli.app import main

main()
