"""Maps and boards as shapes with coordinates. The template turns these into SVG."""

from collections.abc import Iterator, Mapping, Sequence
from math import isqrt
from typing import TypeAlias

from verify.frozen import frozen
from verify.report.record import Board, OutcomeMap, Position

OUTCOMES = {"W": "won", "L": "lost", "D": "drawn"}
LONGEST_STRIP = 200
LARGEST_SIDE = 40
_TALLEST_HEAP = 16  # taller heaps become bars, to scale
_MOST_HEAPS = 12
_LONE_HEAP, _LONE_ROW = 100, 10  # one heap of up to so many is laid out in rows
_LARGEST_LABEL = 10**6
_UNIT = 20  # the side of a cell

_Marks: TypeAlias = Mapping[tuple[int, int], str]  # by column and row, from the bottom left


@frozen
class Shape:
    """An SVG path, or a label if it has text."""

    kind: str  # its CSS class
    path: str = ""
    text: str = ""
    x: float = 0
    y: float = 0


@frozen
class Drawing:
    """Shapes in a box from (0, 0) to (width, height)."""

    width: float
    height: float
    shapes: Sequence[Shape]


@frozen
class Frame:
    """A position of a board, and the move that is made in it."""

    position: Position
    drawing: Drawing | None
    move: str | None


def strip(outcomes: OutcomeMap) -> list[tuple[int, str, bool]]:
    """A map in one variable: each value that has a case, its outcome, and whether it fails."""
    if not outcomes.rows or abs(outcomes.x_start) >= _LARGEST_LABEL**3:
        return []
    failing = set(outcomes.failing)
    return [
        (outcomes.x_start + i, OUTCOMES[cell], (i, 0) in failing)
        for i, cell in enumerate(outcomes.rows[0][:LONGEST_STRIP])
        if cell in OUTCOMES
    ]


def plane(outcomes: OutcomeMap) -> Drawing | None:
    """A map in two variables, with its axes."""
    rows = [row[:LARGEST_SIDE] for row in outcomes.rows[:LARGEST_SIDE]]
    if not any(rows) or max(abs(outcomes.x_start), abs(outcomes.y_start)) >= _LARGEST_LABEL:
        return None
    width, height = max(map(len, rows)), len(rows)
    digits = max(len(str(outcomes.y_start + j)) for j in (0, height))
    left, top = 0.5 + 0.45 * digits, 1.2

    def at(i: int, j: int) -> tuple[float, float]:
        return left + i, top + height - 1 - j

    cells = [(cell, at(i, j)) for j, row in enumerate(rows) for i, cell in enumerate(row)]
    shapes = [
        Shape(outcome, "".join(_box(*corner) for cell, corner in cells if cell == letter))
        for letter, outcome in OUTCOMES.items()
    ]
    shapes.append(Shape("fold", "".join(_fold(*corner) for c, corner in cells if c == "D")))
    failing = [at(i, j) for i, j in outcomes.failing if 0 <= i < width and 0 <= j < height]
    shapes.append(Shape("halo", "".join(_disc(*corner) for corner in failing)))
    shapes.append(Shape("cross", "".join(_cross(*corner) for corner in failing)))
    for i in _ticks(outcomes.x_start, width):
        shapes.append(_label("tick", outcomes.x_start + i, left + i, top + height))
    for j in _ticks(outcomes.y_start, height):
        shapes.append(_label("tick", outcomes.y_start + j, left / 2 - 0.6, at(0, j)[1]))
    shapes.append(_label("axis", f"{outcomes.y} ↑", -0.4, 0))
    shapes.append(_label("axis", f"{outcomes.x} →", left - 0.5, top + height + 0.9))
    names = 0.45 * (max(len(outcomes.x), len(outcomes.y or "")) + 2)
    return _drawing(left + max(width + 0.5, names), top + height + 2, shapes)


def frames(board: Board) -> list[Frame]:
    """Each position in turn, with what the next move takes from it."""
    turns = [(board.position, board.move, board.square)]
    if board.after and board.reply:
        turns += [
            (board.after, board.reply.move, board.reply.square),
            (board.reply.after, None, ()),
        ]
    elif board.after:
        turns.append((board.after, None, ()))
    numbers = [position.numbers for position, _, _ in turns]
    return [
        Frame(position, _position(board, position, numbers, i, square), move)
        for i, (position, move, square) in enumerate(turns)
    ]


def _position(
    board: Board, position: Position, line: Sequence[Sequence[int]], i: int, square: Sequence[int]
) -> Drawing | None:
    """Position `i` of a line of play, on the same scale as the others."""
    numbers, earlier, kept = line[i], line[max(i - 1, 0)], line[min(i + 1, len(line) - 1)]
    every = [number for one in line for number in one]
    is_empty = position.text == "[]" and board.style in ("rows", "heaps")
    if not (numbers or is_empty) or max(map(abs, every), default=0) >= _LARGEST_LABEL:
        return None
    marks = {(symbol.column, symbol.row): symbol.text for symbol in position.symbols}
    if board.style == "grid" and len(numbers) > 2:
        return _cells(numbers, earlier, board.columns or isqrt(len(numbers)), marks)
    if min(every, default=0) < 0:
        return None
    if board.style == "rows":
        return _rows(numbers, _padded(kept, numbers), square, marks)
    if board.style == "heaps":
        # Heaps may split or be sorted again; then nothing says which counters went.
        kept, tallest = kept if len(kept) == len(numbers) else numbers, max(every, default=0)
        if all(len(one) <= 1 for one in line) and tallest <= _LONE_HEAP:
            return _counters(sum(numbers), sum(kept))
        return _heaps(numbers, kept, tallest)
    if board.style == "grid" and all(len(one) == 2 for one in line):
        return _token(numbers, earlier, [max(axis) + 1 for axis in zip(*line, strict=True)], marks)
    return None


def _padded(kept: Sequence[int], numbers: Sequence[int]) -> list[int]:
    return [*kept, *[0] * (len(numbers) - len(kept))]


def _rows(
    lengths: Sequence[int], kept: Sequence[int], square: Sequence[int], marks: _Marks
) -> Drawing | None:
    """A square that is named but is not there gets room too."""
    named = [square] if len(square) == 2 and 0 <= min(square) <= max(square) < LARGEST_SIDE else []
    width = max([1, *lengths, *(x + 1 for x, _ in named)])
    height = max([1, len(lengths), *(y + 1 for _, y in named)])
    if max(width, height) > LARGEST_SIDE:
        return None
    squares = [
        ((i, height - 1 - j), i < kept[j]) for j, size in enumerate(lengths) for i in range(size)
    ]
    gone = [corner for corner, stays in squares if not stays]
    shapes = [
        Shape("piece", "".join(_box(*corner) for corner, stays in squares if stays)),
        Shape("taken", "".join(_box(*corner) + _slash(*corner) for corner in gone)),
        Shape("floor", "" if squares else _box(0, height - 1)),
        Shape("named", "".join(_disc(x, height - 1 - y) for x, y in named)),
    ]
    return _drawing(width, height, [*shapes, *_marked(marks, height)])


def _counters(size: int, left: int) -> Drawing:
    discs = [_disc(i % _LONE_ROW, i // _LONE_ROW) for i in range(size)]
    shapes = [
        Shape("piece", "".join(discs[:left])),
        Shape("taken", "".join(discs[left:])),
        Shape("floor", "" if size else _box(0, 0)),
    ]
    return _drawing(min(size, _LONE_ROW) or 1, -(-size // _LONE_ROW) or 1, shapes)


def _heaps(sizes: Sequence[int], kept: Sequence[int], tallest: int) -> Drawing | None:
    if len(sizes) > _MOST_HEAPS:
        return None
    pitch = max(1.5, 0.45 * len(str(tallest)) + 0.5)
    height = tallest if tallest <= _TALLEST_HEAP else 8
    shapes = []
    for i, (size, left) in enumerate(zip(sizes, kept, strict=True)):
        x, left = (i + 0.5) * pitch - 0.5, max(0, min(left, size))
        if tallest <= _TALLEST_HEAP:
            stays = "".join(_disc(x, height - 1 - j) for j in range(left))
            goes = "".join(_disc(x, height - 1 - j) for j in range(left, size))
        else:
            low, high = height * left / tallest, height * size / tallest
            stays, goes = _box(x, height - low, low), _box(x, height - high, high - low)
        shapes += [Shape("piece", stays), Shape("taken", goes), _label("tick", size, x, height)]
    return _drawing(pitch * len(sizes), height + 1, shapes)


def _token(
    place: Sequence[int], earlier: Sequence[int], size: Sequence[int], marks: _Marks
) -> Drawing | None:
    width, height = size
    if max(size) > LARGEST_SIDE:
        return None
    shapes = [_lattice(width, height), Shape("piece", _disc(place[0], height - 1 - place[1]))]
    if place != earlier:
        shapes.append(Shape("taken", _disc(earlier[0], height - 1 - earlier[1])))
    return _drawing(width, height, [*shapes, *_marked(marks, height)])


def _cells(
    contents: Sequence[int], earlier: Sequence[int], width: int, marks: _Marks
) -> Drawing | None:
    """The cells that the last move changed are framed."""
    height, extra = divmod(len(contents), width)
    if extra or not 0 < height <= LARGEST_SIDE or width > LARGEST_SIDE:
        return None
    if max(map(abs, contents)) > 99:
        return None
    plain = {(i % width, height - 1 - i // width): str(n) for i, n in enumerate(contents) if n}
    pairs = enumerate(zip(contents, earlier, strict=False))
    changed = "".join(_box(i % width, i // width) for i, (now, then) in pairs if now != then)
    shapes = [
        _lattice(width, height),
        Shape("named", changed),
        *_marked({**plain, **marks}, height),
    ]
    return _drawing(width, height, shapes)


def _marked(marks: _Marks, height: int) -> list[Shape]:
    return [_label("entry", text, x, height - 1 - y) for (x, y), text in marks.items()]


def _ticks(start: int, length: int) -> Iterator[int]:
    step = 1 if length <= 16 and -10 < start < 85 else 5
    ticks = [i for i in range(length) if (start + i) % step == 0]
    yield from ticks or [0]


def _drawing(width: float, height: float, shapes: Sequence[Shape]) -> Drawing:
    return Drawing(_at(width), _at(height), [s for s in shapes if s.path or s.text])


def _lattice(width: int, height: int) -> Shape:
    return Shape("lattice", "".join(_box(i, j) for i in range(width) for j in range(height)))


# These take the top left corner of a cell, in cells.


def _at(cells: float) -> int:
    return round(cells * _UNIT)


def _label(kind: str, text: int | str, x: float, y: float) -> Shape:
    return Shape(kind, text=str(text), x=_at(x + 0.5), y=_at(y + 0.5))


def _box(x: float, y: float, height: float = 1) -> str:
    return f"M{_at(x) + 1} {_at(y) + 1}h18v{max(_at(height) - 2, 1)}h-18z" if height else ""


def _disc(x: float, y: float) -> str:
    return f"M{_at(x) + 2} {_at(y) + 10}a8 8 0 1 0 16 0a8 8 0 1 0-16 0z"


def _slash(x: float, y: float) -> str:
    return f"M{_at(x) + 3} {_at(y) + 17}l14-14"


def _fold(x: float, y: float) -> str:
    return f"M{_at(x) + 1} {_at(y) + 1}h11l-11 11z"


def _cross(x: float, y: float) -> str:
    return f"M{_at(x) + 6} {_at(y) + 6}l8 8m0-8l-8 8"
