"""Our own solutions with faults planted in them. `# fault` marks the lines that may be blamed."""

from tests.support.paths import CASES, PROGRAMS

BLOCKED = "        if closed(nr, nc):\n            return False"
FLIP = "horses[i][2] ^= 1"
INSIDE = "0 <= {0} < n and 0 <= {1} < n"
AHEAD, BEHIND = INSIDE.format("r - dr[d]", "c - dc[d]"), INSIDE.format("nr", "nc")


def when_blocked(condition, action):
    return BLOCKED, (
        f"        if closed(nr, nc):\n            if {condition}:  # fault\n"
        f"                {action}  # fault\n            return False"
    )


SNAKE = {
    "start-not-body": (
        *("board[0][0] = 2\n", ""),
        *("if board[r][c] == 2:", "if board[r][c] == 2:  # fault"),
    ),
    "stops-after-last-turn": ("while True:", "while t < max(turns):  # fault"),
    "apple-stays": (
        *("dr, dc = ", "apple = [row[:] for row in board]\ndr, dc = "),
        *("if board[r][c] == 0:", "if not apple[r][c]:  # fault"),
    ),
    "apples-transposed": ("board[r - 1][c - 1] = 1", "board[c - 1][r - 1] = 1  # fault"),
    "apples-shifted": (
        *("[[0] * n for _ in range(n)]", "[[0] * (n + 1) for _ in range(n + 1)]"),
        *("board[r - 1][c - 1] = 1", "board[r][c] = 1  # fault"),
    ),
    "tail-leaves-first": ("board[r][c] == 2:", "board[r][c] == 2 and (r, c) != q[0]:  # fault",
        "if board[r][c] == 0:", "if board[r][c] != 1:"),
    "time-as-duration": (
        *("turns[int(second)]", "turns[int(second) + max(turns, default=0)]"),
        *("if t in turns:", "if t in turns:  # fault"),
        *("(d + 3) % 4", "(d + 3) % 4  # fault"),
    ),
    "turns-early": ("if t in turns:", "if t + 1 in turns:  # fault", "turns[t]", "turns[t + 1]",
        "(d + 3) % 4", "(d + 3) % 4  # fault"),
    "turns-late": ("if t in turns:", "if t - 1 in turns:  # fault", "turns[t]", "turns[t - 1]",
        "(d + 3) % 4", "(d + 3) % 4  # fault"),
    "turns-swapped": ('"D" else (d + 3) % 4', '"L" else (d + 3) % 4  # fault'),
    "fatal-second-not-counted": ("print(t)", "print(t - 1)  # fault"),
    "no-self-collision": ("    if board[r][c] == 2:\n        break\n", "",
        "if board[r][c] == 0:", "if board[r][c] != 1:", "c >= n:", "c >= n:  # fault"),
}  # fmt: skip
STACKS = {
    "runs-turn-1001": ("range(1, 1001):", "range(1, 1002):  # fault"),
    "skips-turn-1000": ("range(1, 1001):", "range(1, 1000):  # fault"),
    "blocked-keeps-heading": when_blocked("True", FLIP),
    "blue-then-edge-keeps-heading": when_blocked(f"{AHEAD} and not ({BEHIND})", FLIP),
    "edge-then-blue-keeps-heading": when_blocked(f"not ({AHEAD}) and {BEHIND}", FLIP),
    "bounce-ignores-red": (
        "    if closed(nr, nc):\n        d ^= 1",
        "    bounced = closed(nr, nc)\n    if bounced:\n        d ^= 1",
        "colour[nr][nc] == 1:", "colour[nr][nc] == 1 and not bounced:  # fault",
    ),
    "checks-after-turn": (
        "            if move(i):\n                return turn",
        "            move(i)\n        if max(map(len, sum(grid, []))) >= 4:  # fault"
        "\n            return turn",
    ),
    "exactly-four": (">= 4", "== 4  # fault", "if move(i):", "if move(i):  # fault"),
    "riders-turn": (
        "        horses[i][2] = d\n",
        "        for j in grid[r][c][grid[r][c].index(i) :]:  # fault\n"
        "            horses[j][2] ^= 1  # fault\n",
    ),
    "red-reverses-all": (
        "    if colour[nr][nc] == 1:\n        group.reverse()\n    grid[nr][nc].extend(group)",
        "    grid[nr][nc].extend(group)\n    if colour[nr][nc] == 1:\n"
        "        grid[nr][nc].reverse()  # fault",
    ),
    "red-goes-under": (
        "        group.reverse()\n    grid[nr][nc].extend(group)",
        "        grid[nr][nc][:0] = group[::-1]  # fault\n    else:\n"
        "        grid[nr][nc].extend(group)",
    ),
    "red-ignored": ("    if colour[nr][nc] == 1:\n        group.reverse()\n", "",
        ".extend(group)", ".extend(group)  # fault"),
    "blocked-on-red-reverses": when_blocked(
        "colour[r][c] == 1",
        "at = grid[r][c].index(i); grid[r][c][at:] = grid[r][c][at:][::-1]",
    ),
    "bottom-only": ("    nr, nc = r + dr[d], c + dc[d]\n    if closed(nr, nc):\n        d",
        "    if grid[r][c][0] != i:  # fault\n        return False  # fault\n"
        "    nr, nc = r + dr[d], c + dc[d]\n    if closed(nr, nc):\n        d"),
}  # fmt: skip
LEARNER = {
    "s_pop": (".popleft()", ".pop()"),
    "s_dxdy": ("dx = [0, 1, 0, -1]", "dx = [0, 1, 0, 1]"),
    "s_strkey": ("turns[int(t)]", "turns[t]"),
    "g_alias": ("[[] for _ in range(n)]", "[[]] * n"),
    "g_dxdy": ("dx = [0, 0, -1, 1]", "dx = [0, 0, 1, -1]"),
}
"""Everyday slips, in the right programs of `cases/debug`: `s_` in snake's, `g_` in stacks'."""


def game_of(mistake):
    return "snake" if mistake in SNAKE else "stacks"


def edited(program, folder, *edits, name=None):
    """A copy of one of our programs. Each pair of edits is a text and its replacement."""
    source = (PROGRAMS / program).read_text(encoding="utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    path = folder / (name or program)
    path.write_text(source, encoding="utf-8")
    return path


def line_of(path, text):
    """The number of the first line of a file that has this text."""
    lines = path.read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


def slipped(slip, folder):
    program = CASES / "debug" / ("snake.py" if slip.startswith("s_") else "stacks.py")
    return edited(program, folder, *LEARNER[slip], name=f"{slip}.py")


def planted(mistake, folder, *more):
    program = "snake_deque.py" if mistake in SNAKE else "stacks_grid.py"
    edits = [edit for each in (mistake, *more) for edit in (SNAKE | STACKS)[each]]
    return edited(program, folder, *edits, name=f"{mistake}.py")
