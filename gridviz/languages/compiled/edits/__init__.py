"""What C, C++ and Java share in how they are read and run for the search for a fix."""
