from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
CASES = ROOT / "tests" / "cases"
PROGRAMS = ROOT / "tests" / "programs"


def example(name):
    return str(EXAMPLES / f"{name}.txt")
