"""Files of several cases, for our games and for the formats that others have."""

from random import Random
from types import SimpleNamespace

import pytest

from gridviz import CaseError, games
from gridviz.core.reader import CaseReader
from gridviz.games import snake
from gridviz.games.samples import read_samples


def grid(text):
    """`R C T`, and numbers from -1."""
    reader = CaseReader(text)
    rows, columns, _ = (reader.amount(name, 1, 50) for name in "RCT")
    cells = [reader.number("a cell", -1, 1000) for _ in range(rows * columns)]
    reader.finish()
    return cells


def random_grid(rng):
    rows, columns = rng.randint(6, 8), rng.randint(6, 8)
    lines = [
        [rows, columns, 1],
        *([rng.randint(-1, 9) for _ in range(columns)] for _ in range(rows)),
    ]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def orders(text):
    """`N K`, and K orders on one line. The output is a line for each 1 or 2, so maybe none."""
    reader = CaseReader(text)
    reader.number("N", 5, 20)
    found = [reader.number("an order", 1, 4) for _ in range(reader.amount("K", 1, 1000))]
    reader.finish()
    return found


def random_orders(rng):
    count = rng.randint(2, 6)
    return f"9 {count}\n{' '.join(rng.choices('1234', k=count))}\n"


def game_of(parse, answer=len):
    return SimpleNamespace(parse=parse, solve=answer)


def ours(name):
    game = games.find(name)
    return game, lambda rng: str(game.problem.drawn(rng))


# With the line and the column of each count in a case.
FORMATS = {
    "snake": (*ours("snake"), lambda lines: [(1, 0), (2 + int(lines[1][0]), 0)]),
    "stacks": (*ours("stacks"), lambda lines: [(0, 0), (0, 1)]),
    "grid": (game_of(grid, sum), random_grid, lambda lines: [(0, 0), (0, 1)]),
    "orders": (
        game_of(orders, lambda case: "\n".join(str(4 + n) for n in case if n < 3)),
        random_orders,
        lambda lines: [(0, 1)],
    ),
}
STYLES = ["{case}", "{case}\n", "{case}{answer}\n", "{case}\n{answer}\n\n"]
STYLES += [
    "예제 입력 {n}\n{case}예제 출력 {n}\n{answer}\n",
    "# case {n}\n{case}# output\n{answer}\n",
]


def kept(style, counted, cases, answers):
    parts = (style.format(n=n + 1, case=case, answer=answers[n]) for n, case in enumerate(cases))
    return f"{len(cases)}\n" * counted + "".join(parts)


@pytest.mark.parametrize("name", FORMATS)
def test_cases_are_found_however_they_are_kept_and_never_with_a_wrong_count(name):
    game, generate, counts = FORMATS[name]
    for seed in range(70):
        rng = Random(seed)
        style, counted = rng.choice(STYLES), rng.random() < 0.3
        cases = [generate(rng) for _ in range(rng.randint(1, 3))]
        answers = [game.solve(game.parse(case)) for case in cases]
        samples = read_samples(game, kept(style, counted, cases, answers))
        assert [sample.case for sample in samples] == list(map(game.parse, cases))
        for sample in samples:
            assert (sample.stated or ()) == (sample.answer if "answer" in style else ())

        which = rng.randrange(len(cases))
        lines = [line.split() for line in cases[which].splitlines()]
        row, column = rng.choice(counts(lines))
        lines[row][column] = str(int(lines[row][column]) + rng.choice([-3, -2, -1, 1, 2, 3]))
        cases[which] = "".join(" ".join(line) + "\n" for line in lines)
        with pytest.raises(CaseError):
            read_samples(game, kept(style, counted, cases, answers))


class Square(tuple):
    """`N`, and N rows of N numbers."""

    @classmethod
    def parse(cls, text):
        reader = CaseReader(text)
        size = range(reader.amount("N", 1, 20))
        rows = [" ".join(str(reader.number("x", 0, 9)) for _ in size) for _ in size]
        reader.finish()
        return cls(rows)

    def __str__(self):
        return "\n".join([str(len(self)), *self, ""])


def test_numbers_that_only_happen_to_add_up_are_no_case():
    three, four = "3\n" + "1 2 3\n" * 3, "4\n" + "1 2 3 4\n" * 4
    # The answer 3, the size 4 and two rows would make a board of three.
    found = read_samples(game_of(Square.parse), f"{three}3\n{four}4\n")
    assert [(str(one.case), one.stated) for one in found] == [(three, ("3",)), (four, ("4",))]
    with pytest.raises(CaseError, match="line 6: this line's length"):
        read_samples(game_of(Square.parse), f"{three}3\n1 2\n1 2\n2\n1 2\n1 2\n")


def column(text):
    reader = CaseReader(text.strip())
    return [reader.number("x", 0, 99) for _ in range(reader.amount("N", 1, 999))]


def test_a_parse_may_change_the_text_and_never_finish():
    long = "600\n" + "7\n" * 600
    found = read_samples(game_of(column), f"2\n5\n6\n\n{long}\n1\n8")
    assert [sample.case for sample in found] == [[5, 6], [7] * 600, [8]]


def words(text):
    reader = CaseReader(text)
    options = {"LEFT": 0, "RIGHT": 1, "#": 2, "7": 3}
    found = [reader.choice("a move", options) for _ in range(reader.amount("N", 1, 9))]
    reader.finish()
    return found


@pytest.mark.parametrize("text", ["1\nleft\nright\n", "1\n7\n7\n"])
def test_what_a_small_count_leaves_over_is_no_heading_and_no_answer(text):
    with pytest.raises(CaseError):
        read_samples(game_of(words), text)


def test_a_game_may_have_its_own_use_for_a_comment_sign():
    assert read_samples(game_of(words), "2\n# left")[0].case == [2, 0]
    assert read_samples(game_of(str.split), "a #\n\n4")[0].case == ["a", "#", "4"]


def test_parse_itself_still_takes_one_case_alone():
    with pytest.raises(CaseError, match="the end of the case"):
        snake.parse("3 0 1 1 D\n4")


SMALL, OTHER = "2\n0\n1\n1 L\n", "5\n0\n1\n9 D\n"


def stated_in(text):
    return [sample.stated and " ".join(sample.stated) for sample in read_samples(snake.GAME, text)]


@pytest.mark.parametrize(
    "line",
    ["답: 10 # 틀림", "정답 : 10 (내 출력 11)", "답 10초", "expected 10, got 11", ">> 10 (wrong)"],
)
def test_a_remark_may_follow_a_stated_answer(line):
    assert stated_in(f"{SMALL}{line}\n{OTHER}") == ["10", None]


@pytest.mark.parametrize("line", ["answer: 10.5 or so", "출력 2번 케이스", "answer 2 is unknown"])
def test_not_every_number_after_a_label_is_an_answer(line):
    assert stated_in(f"{SMALL}{line}\n") == [None]


@pytest.mark.parametrize(
    ("ending", "stated"),
    [
        ("output\n4\nanswer\n5", [None, "5"]),
        ("정답\n5\n내 출력\n4", [None, "5"]),
        ("answer 1\n2\nanswer 2\n5", ["2", "5"]),
        ("output\n2\n5", ["2", "5"]),
    ],
)
def test_two_accounts_of_the_last_case_are_not_shared_out(ending, stated):
    assert stated_in(SMALL + OTHER + ending) == stated


def test_cases_may_be_numbered_with_bare_numbers():
    assert stated_in(f"1\n{SMALL}\n2\n{OTHER}\n3\n{SMALL}") == [None] * 3
    for between in ("", "3\n", "answer: 2\n"):
        with pytest.raises(CaseError, match="number of cases"):
            stated_in(f"1\n{SMALL}{between}{OTHER}")
