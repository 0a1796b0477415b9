"""The Korean manual keeps in step with the English one.

Two pages must have the same blocks in the same order, and each block the same code, numbers and
links. Other words are not compared, so a reworded sentence is still for its writer to carry over.
"""

import re
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

import pytest
from markdown_it import MarkdownIt

from gridviz.cli.commands.manual import pages
from gridviz.core.language import speaking
from tests.support.commands import run
from tests.support.paths import ROOT

ENGLISH = ROOT / "gridviz" / "manual"
KOREAN = ENGLISH / "ko"
PARSER = MarkdownIt().enable("table")
# "One" and "two" are grammar as often as figures. For the others, the Korean has digits.
SPELLED = dict(enumerate("three four five six seven eight nine ten eleven twelve".split(), 3))
SPELLED[0] = "zero"


class Block(NamedTuple):
    """A heading, a paragraph, an item of a list, a cell of a table, or a code block."""

    kind: str
    line: int
    text: str
    code: list[str]
    links: list[str]


def read(path):
    return path.read_text(encoding="utf-8")


def blocks(markdown):
    inside, line = [], 0
    for token in PARSER.parse(markdown):
        line = token.map[0] + 1 if token.map else line
        if token.nesting == 1:
            inside.append(token.tag)
        elif token.nesting == -1:
            inside.pop()
        elif token.type == "inline":
            parts = token.children
            yield Block(
                "/".join(inside),
                line,
                " ".join(part.content for part in parts if part.type == "text"),
                [part.content for part in parts if part.type == "code_inline"],
                [part.attrs[key] for part in parts for key in ("href", "src") if key in part.attrs],
            )
        else:
            yield Block(f"code {token.info}", line, "", token.content.splitlines(), [])


def numbers(text):
    for value, word in SPELLED.items():
        text = re.sub(rf"(?i)\b{word}\b", str(value), text)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.replace(" million", ",000,000"), flags=re.ASCII)
    return re.findall(r"(?:(?<![\w)])-)?\d+(?:\.\d+)*%?", text)


def anchors(path):
    """Those that GitHub gives to a page's headings, in order."""
    headings = (block for block in blocks(read(path)) if re.fullmatch(r"h\d", block.kind))
    lines = read(path).splitlines()
    titles = (lines[heading.line - 1].lstrip("# ") for heading in headings)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def destination(link, folder):
    """Where a link leads, in words that are the same for both languages."""
    if "://" in link:
        return link
    name, _, anchor = PARSER.normalizeLinkText(link).partition("#")
    path = (folder / name).resolve()
    place = name if path.parent == folder else path
    if not path.is_file() or (anchor and anchor not in anchors(path)):
        return f"{PARSER.normalizeLinkText(link)}, which is not in {folder.name}/"
    return f"{place}, heading {anchors(path).index(anchor) + 1}" if anchor else str(place)


def facts(block, folder):
    return Counter(
        [f"`{code}`" for code in block.code]
        + numbers(block.text)
        + [f"a link to {destination(link, folder)}" for link in block.links]
    )


def differences(english, korean):
    end = Block("the end", 0, "", [], [])
    for ours, theirs in zip_longest(blocks(english), blocks(korean), fillvalue=end):
        where = f"English line {ours.line}, Korean line {theirs.line}"
        if ours.kind != theirs.kind:
            yield f"{where}: {ours.kind} in English, but {theirs.kind} in Korean"
            return  # What follows is out of line, and would all differ.
        wanted, found = facts(ours, ENGLISH), facts(theirs, KOREAN)
        added = found - wanted
        del added["1"]  # "A second" is 1초.
        for language, extra in ("English", wanted - found), ("Korean", added):
            if extra:
                yield f"{where}: only the {language} has {'; '.join(extra.elements())}"


def test_both_languages_have_the_same_pages():
    assert {path.name for path in KOREAN.iterdir()} == {path.name for path in ENGLISH.glob("*.md")}


@pytest.mark.parametrize("name", pages())
def test_a_page_is_in_step(name):
    found = list(differences(read(ENGLISH / f"{name}.md"), read(KOREAN / f"{name}.md")))
    assert not found, "\n".join([f"{name}.md and ko/{name}.md differ", *found])


@pytest.mark.parametrize("name", pages())
def test_a_page_is_shown_in_korean(name):
    with speaking("ko"):
        shown = run("manual", name).stdout
    assert shown == read(KOREAN / f"{name}.md")
    for block in blocks(shown):
        assert block.kind != "p" or re.search("[가-힣]", block.text) or block.code, block
        assert block.text.count("~") < 2, f"GitHub strikes out what is between tildes: {block}"


SAMPLE = """\
# {}

{} 1,000, -1, {}: [a](debug.md#{}).

| `--seed N` | 5 |
| --- | --- |
| `--cases N` | 0.25 |

```sh
gridviz snake
```
"""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("1,000", "2,000", "English line 3, Korean line 3: only the English has 2000"),
        ("-1", "1", "only the Korean has -1"),
        ("eight", "nine", "only the English has 9"),
        ("0.25", "0.5", "English line 7, Korean line 7: only the English has 0.5"),
        ("--seed", "--salt", "only the English has `--salt N`"),
        ("0.25 |\n", "0.25 |\n| a | b |\n", "table/tbody/tr/td in English, but code sh in Korean"),
        ("# Title", "## Title", "h2 in English, but h1 in Korean"),
        ("gridviz snake", "gridviz dice", "only the English has `gridviz dice`"),
        ("#the-cause", "", "only the Korean has a link to debug.md, heading 2"),
        ("#the-cause", "#gone", "debug.md#gone, which is not in manual/"),
        ("snake\n```\n", "snake\n```\nMore.", "p in English, but the end in Korean"),
    ],
)
def test_a_change_to_the_english_alone_is_named(old, new, complaint):
    english = SAMPLE.format("Title", "Up to", "eight", "the-cause")
    korean = SAMPLE.format("제목", "최대", "8개", "원인")
    assert not list(differences(english, korean))
    assert complaint in "\n".join(differences(english.replace(old, new), korean))


def test_a_link_from_korean_to_english_is_named():
    assert list(differences("[a](debug.md)", "[가](../debug.md)"))
