from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
CASES = ROOT / "tests" / "cases"


def example(name):
    return str(EXAMPLES / f"{name}.txt")
