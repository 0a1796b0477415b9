"""Reads what a program said as it crashed, given the words that its language uses."""

import re
from typing import NamedTuple

NEVER = "(?!)"
"""A pattern that matches nothing."""


class CrashWords(NamedTuple):
    """Patterns for what a language writes to standard error, beyond what all of them write."""

    lead: str = NEVER
    """What may stand before an error on its line, as `file:line: ` may."""
    error: str = NEVER
    """How an error begins, if not with a name that ends in `Error` or `Exception`."""
    out_of_memory: str = NEVER
    too_deep: str = NEVER
    missing_file: str = NEVER
    missing_module: str = NEVER
    before_line: str = NEVER
    """What stands between a file and its line, in a list of calls that ends with the innermost."""

    def is_out_of_memory(self, stderr: str) -> bool:
        return bool(re.search(f"(?i)out of memory|allocation failed|{self.out_of_memory}", stderr))

    def error_in(self, stderr: str) -> str | None:
        """The first error, without the addresses in it."""
        lead = rf"\S.*?:\d+(?::\d+)?: |{self.lead}"
        name = rf"[\w.]*(?:Error|Exception)\b|{self.error}"
        if not (found := re.search(rf"(?m)^(?:{lead})?((?:{name}).*)", stderr)):
            return None
        error = re.sub(r" on (unknown )?address.*", "", found[1].strip())
        if re.search(self.too_deep, error):
            return f"{error} (stack overflow)"
        detail = re.search(r"what\(\): +(.*)", stderr)
        return f"{error}: {detail[1]}" if detail else error

    def line_in(self, stderr: str, file_name: str) -> int | None:
        """The innermost line of a file that was running."""
        name = re.escape(file_name)
        lines = re.findall(rf"{name}(?:{self.before_line})(\d+)", stderr)[::-1]
        lines += re.findall(rf"{name}:(\d+)", stderr)
        return int(lines[0]) or None if lines else None
