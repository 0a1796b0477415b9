"""The variables that the user says hold the same thing, and the channels that they name."""

from collections.abc import Sequence
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.languages.facts import Facts
from gridviz.trace.candidates import readings
from gridviz.trace.channels import Candidate
from gridviz.trace.programs import RecordedTrace


class Pairing(NamedTuple):
    """Two names, as `--pair` gives them."""

    yours: str
    theirs: str

    def __str__(self) -> str:
        return printable(f"--pair {self.yours}={self.theirs}")


def named(
    pairing: Pairing, yours: Sequence[RecordedTrace], theirs: Sequence[RecordedTrace]
) -> tuple[list[Candidate], list[Candidate]]:
    """Each side's readings of its variable. Raises `UserError` if a side has no such variable."""
    own, names = _by_name(pairing.yours, yours)
    if not own:
        raise UserError(
            say(
                "{option}: your program has no {name} to compare. It has: {names}",
                option=pairing,
                name=printable(pairing.yours),
                names=names,
            )
        )
    other, names = _by_name(pairing.theirs, theirs)
    if not other:
        raise UserError(
            say(
                "{option}: the reference has no {name} to compare. It has: {names}",
                option=pairing,
                name=printable(pairing.theirs),
                names=names,
            )
        )
    return own, other


def _by_name(name: str, traces: Sequence[RecordedTrace]) -> tuple[list[Candidate], str]:
    """The readings of that name, and all the names that there are, those of boards first."""
    facts, asked = traces[0].recording.facts, "".join(name.split())
    every = sorted(readings(traces), key=lambda each: not each.shape.is_board)
    ways = zip(*(_spellings(facts, each) for each in every), strict=True)
    matching = ([e for e, text in zip(every, way, strict=True) if text == asked] for way in ways)
    names = dict.fromkeys(facts.name_of(each.paths[0]) for each in every if not each.paths[1:])
    return next(filter(None, matching), []), printable(", ".join(names)) or "-"


def _spellings(facts: Facts, channel: Candidate) -> list[str]:
    """Its name in full. A field also goes by its own name, and a board by its object's."""
    return [
        ",".join(map(facts.name_of, channel.paths)),
        ",".join(map(facts.last_name, channel.paths)),
        facts.name_of(channel.paths[0][:-1] or channel.paths[0]) * channel.shape.is_board,
    ]
