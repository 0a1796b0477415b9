"""A second kind of cell, for a grid of which the samples show only one."""

import re
from collections import Counter
from collections.abc import Sequence

from gridviz.problems.vary.layout import Datum

_SIGN = re.compile(r"""(['"])([^\s\d'"\\,])\1""")
_USUAL_PARTNERS: dict[Datum, Datum] = {".": "#", "#": ".", "O": "X", "X": "O", 0: 1, 1: 0}


def signs_in(sources: Sequence[str], samples: Sequence[str]) -> list[str]:
    """The single characters that the programs quote and no sample has, the commonest first."""
    quoted = Counter(sign for source in sources for _, sign in _SIGN.findall(source))
    return [sign for sign, _ in quoted.most_common() if all(sign not in text for text in samples)]


def partner_of(kind: Datum, signs: Sequence[str]) -> Datum | None:
    """The likeliest other kind: a sign that the programs name, or the usual one, or one less."""
    usual = _USUAL_PARTNERS.get(kind)
    if isinstance(kind, int):
        return kind - 1 if kind > 1 else usual
    return signs[0] if signs and len(kind) == 1 and usual not in signs else usual
