"""Snake and stacks again, as plainly as possible and sharing nothing with the package."""


def snake_states(text):
    """The body, head first, after each second survived; and the answer."""
    words = text.split()
    size, count = int(words[0]), int(words[1])
    apples = [(int(words[2 + 2 * i]), int(words[3 + 2 * i])) for i in range(count)]
    rest = words[3 + 2 * count :]
    turns = list(zip(rest[::2], rest[1::2], strict=True))
    body, down, right = [(1, 1)], 0, 1
    states = [body]
    while True:
        head = (body[0][0] + down, body[0][1] + right)
        if min(head) < 1 or max(head) > size or head in body:
            return states, len(states)
        body = [head, *body] if head in apples else [head, *body[:-1]]
        apples = [apple for apple in apples if apple != head]
        if (str(len(states)), "D") in turns:
            down, right = right, -down
        if (str(len(states)), "L") in turns:
            down, right = -right, down
        states.append(body)


def stacks_states(text, turns=1000):
    """Each piece's (row, column, level, heading code) after each move; and the answer."""
    size, count, *numbers = map(int, text.split())
    pieces = [numbers[size * size + 3 * i :][:3] for i in range(count)]
    pieces = [(row, column, 0, code) for row, column, code in pieces]
    steps = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}

    def look(row, column, code):
        row, column = row + steps[code][0], column + steps[code][1]
        inside = 1 <= row <= size and 1 <= column <= size
        return row, column, numbers[(row - 1) * size + column - 1] if inside else 2

    states = [list(pieces)]
    for turn in range(1, turns + 1):
        for mover in range(count):
            row, column, level, code = pieces[mover]
            if look(row, column, code)[2] == 2:
                code = {1: 2, 2: 1, 3: 4, 4: 3}[code]
                pieces[mover] = (row, column, level, code)
            to_row, to_column, colour = look(row, column, code)
            height = 0
            if colour != 2:
                height = sum(piece[:2] == (to_row, to_column) for piece in pieces)
                group = [
                    i for i, p in enumerate(pieces) if p[:2] == (row, column) and p[2] >= level
                ]
                for i in sorted(group, key=lambda i: pieces[i][2], reverse=colour == 1):
                    pieces[i] = (to_row, to_column, height, pieces[i][3])
                    height += 1
            states.append(list(pieces))
            if height >= 4:
                return states, turn
    return states, -1
