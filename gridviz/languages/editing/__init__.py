"""What a language gives to the search for a fix, and the types in which it gives it."""
