"""Scripts that run on the user's interpreter. They keep to what Python 3.8 and PyPy have."""
