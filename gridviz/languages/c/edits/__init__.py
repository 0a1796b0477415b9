"""How a program in C or C++ is spelled, built and run for the search for a fix."""
