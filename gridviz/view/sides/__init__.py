"""The two sides of a report: their boards, and the words for where they part."""
