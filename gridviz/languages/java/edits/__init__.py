"""How a program in Java is spelled, built and run for the search for a fix."""
