"""The recorder for C and C++. `runtime` is linked into a copy of the program."""
