"""Which rule a fix came from, for the benchmarks to count. The search tells only its log."""

import logging
from collections import Counter
from contextlib import contextmanager


@contextmanager
def fixing_rules():
    """A list that gets the rule of each fix that is found meanwhile."""
    rules, logger = [], logging.getLogger("gridviz.repair")

    def note(record):
        if rule := getattr(record, "fixing_rule", None):
            rules.append(rule)
        return False

    level = logger.level
    logger.setLevel(logging.DEBUG)
    logger.addFilter(note)
    try:
        yield rules
    finally:
        logger.removeFilter(note)
        logger.setLevel(level)


def print_counts(rules):
    counts = Counter(filter(None, rules)).most_common()
    print("fixes by rule:", ", ".join(f"{rule} {count}" for rule, count in counts) or "none")
