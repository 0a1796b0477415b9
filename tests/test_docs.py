"""What the manual claims about the examples and the API."""

import re

import pytest

from tests.support.commands import run
from tests.support.paths import EXAMPLES, ROOT

MANUAL = ROOT / "gridviz" / "manual"


def page(name):
    return (MANUAL / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.txt")), ids=lambda path: path.name)
def test_each_example_is_listed_with_its_answer(path):
    game = "snake" if path.name.startswith("s") else "stacks"
    [listed] = re.findall(rf"`examples/{path.name}` \|.*\| (-?\d+) \|", page(game))
    result = run(game, path, "--answer")
    assert (result.stdout, result.stderr) == (f"{listed}\n", "")


def test_the_api_example_prints_what_its_comments_say(capsys):
    [code] = re.findall(r"```python\n(.*?)```", page("api"), re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# (.*)", code)
