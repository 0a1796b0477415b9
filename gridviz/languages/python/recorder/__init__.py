"""The recorder for Python. These modules run on the user's interpreter, which may be 3.8 or PyPy.

They cannot import gridviz, so they import one another by relative names. See `start`.
"""
