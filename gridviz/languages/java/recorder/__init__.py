"""The recorder for Java. `runtime` is compiled along with a copy of the program."""
