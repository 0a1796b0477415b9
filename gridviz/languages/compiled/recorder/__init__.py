"""Records C, C++ and Java, by compiling a copy of the source with calls to a recorder put in."""
