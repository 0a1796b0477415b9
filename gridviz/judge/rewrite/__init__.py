"""Reads and edits a copy of C, C++ or Java source. Every line keeps its number.

It goes by patterns, because `check` must work without the optional parser. They are matched
against the `code`: the source with its comments and the insides of its literals blanked out.
"""
