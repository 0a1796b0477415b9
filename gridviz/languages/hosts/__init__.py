"""Scripts that run inside the user's interpreter. They import nothing of gridviz.

The Python ones keep to what 3.8 and PyPy have. `gridviz_stand_in` serves the other languages too.
"""
