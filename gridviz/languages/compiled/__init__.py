"""What C, C++ and Java share."""
