"""The part of `bits/stdc++.h` that a program uses. The whole takes four times as long to read."""

import re

_ALWAYS = "cstdio cstdlib cstring cmath climits cctype cassert cstdint iostream string algorithm"
_BY_NAME = {
    "vector": "vector",
    "deque": "deque",
    "queue": "queue priority_queue",
    "stack": "stack",
    "list": "list",
    "array": "array",
    "tuple": "tuple tie make_tuple",
    "map": "map multimap",
    "set": "set multiset",
    "unordered_map": "unordered_map",
    "unordered_set": "unordered_set",
    "bitset": "bitset",
    "numeric": "accumulate iota gcd lcm",
    "functional": "function greater",
    "limits": "numeric_limits",
    "iomanip": "setw setprecision setfill",
    "sstream": "stringstream istringstream ostringstream",
    "fstream": "fstream ifstream ofstream",
}


def needed_by(source: str) -> str:
    """The text of a header that may stand in for it. A rare name is missed."""
    names = set(re.findall(r"\w+", source))
    used = [header for header, own in _BY_NAME.items() if not names.isdisjoint(own.split())]
    return "".join(f"#include <{header}>\n" for header in [*_ALWAYS.split(), *used])
