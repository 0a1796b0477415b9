"""The input limits of some problems that are not among our games, as recalled by a model."""

from itertools import chain


def is_valid(number, text):
    try:
        return bool(LIMITS[number]([line.split() for line in text.splitlines()]))
    except (ValueError, IndexError):
        return False


def table(lines, height, width, values=None, packed=False):
    rows = [[*line[0]] for line in lines] if packed else lines
    if len(rows) != height or any(len(row) != width for row in rows):
        raise ValueError
    rows = [[int(word) for word in row] for row in rows]
    if values is not None and any(value not in values for value in chain(*rows)):
        raise ValueError
    return rows


def pieces(grid):
    """Of the cells that are not 0."""
    left = {(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value}
    while left:
        piece = [left.pop()]
        for r, c in piece:
            near = left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            left -= near
            piece += near
        yield set(piece)


def maze(lines):
    [[n, m]] = table(lines[:1], 1, 2, range(2, 101))
    grid = table(lines[1:], n, m, (0, 1), packed=True)
    return any({(0, 0), (n - 1, m - 1)} <= piece for piece in pieces(grid))


def tomatoes(lines):
    [[m, n]] = table(lines[:1], 1, 2, range(2, 1001))
    return set(chain(*table(lines[1:], n, m, (-1, 0, 1)))) != {-1}


def laboratory(lines):
    [[n, m]] = table(lines[:1], 1, 2, range(3, 9))
    cells = list(chain(*table(lines[1:], n, m, (0, 1, 2))))
    return 2 <= cells.count(2) <= 10 and cells.count(0) >= 3


def iceberg(lines):
    [[n, m]] = table(lines[:1], 1, 2, range(3, 301))
    grid = table(lines[1:], n, m, range(11))
    rim = [*grid[0], *grid[-1], *(row[at] for row in grid for at in (0, -1))]
    return not any(rim) and len(list(pieces(grid))) == 1


def gears(lines):
    table(lines[:4], 4, 8, (0, 1), packed=True)
    [[k]] = table(lines[4:5], 1, 1, range(1, 101))
    return all(1 <= gear <= 4 and way in (-1, 1) for gear, way in table(lines[5:], k, 2))


def dragon_curves(lines):
    [[n]] = table(lines[:1], 1, 1, range(1, 21))
    for x, y, first, age in table(lines[1:], n, 4, range(101)):
        if first > 3 or age > 10:
            return False
        ways = [first]
        for _ in range(age):
            ways += [(way + 1) % 4 for way in reversed(ways)]
        for way in ways:
            x, y = x + (1, 0, -1, 0)[way], y + (0, -1, 0, 1)[way]
            if not (0 <= x <= 100 and 0 <= y <= 100):
                return False
    return True


def discs(lines):
    [[n, m, t]] = table(lines[:1], 1, 3, range(1, 51))
    table(lines[1 : n + 1], n, m, range(1, 1001))
    turns = table(lines[n + 1 :], t, 3)
    return all(2 <= x <= n and d in (0, 1) and 1 <= k < m for x, d, k in turns)


def fireballs(lines):
    [[n, m, k]] = table(lines[:1], 1, 3)
    balls = table(lines[1:], m, 5)
    return (
        4 <= n <= 50
        and 1 <= k <= 1000
        and len({(r, c) for r, c, *_ in balls}) == m
        and all(1 <= r <= n and 1 <= c <= n and 0 <= d <= 7 for r, c, _, _, d in balls)
        and all(1 <= mass <= 1000 and 1 <= speed <= 1000 for _, _, mass, speed, _ in balls)
    )


def rain(lines):
    [[n, m]] = table(lines[:1], 1, 2, range(1, 101))
    table(lines[1 : n + 1], n, n, range(101))
    moves = table(lines[n + 1 :], m, 2)
    return 2 <= n <= 50 and all(1 <= d <= 8 and 1 <= s <= 50 for d, s in moves)


def fire(lines):
    [[r, c]] = table(lines[:1], 1, 2, range(1, 1001))
    rows = [row for [row] in lines[1:]]
    cells = "".join(rows)
    is_whole = len(rows) == r and all(len(row) == c for row in rows)
    return is_whole and set(cells) <= set("#.JF") and cells.count("J") == 1


LIMITS = {
    "2178": maze,
    "7576": tomatoes,
    "14502": laboratory,
    "2573": iceberg,
    "14891": gears,
    "15685": dragon_curves,
    "17822": discs,
    "20056": fireballs,
    "21610": rain,
    "4179": fire,
}
