"""Maps and boards as shapes with coordinates. The template turns these into SVG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt

from verify.report.record import Board, OutcomeMap

OUTCOMES = {"W": "won", "L": "lost", "D": "drawn"}
LONGEST_STRIP = 200
LARGEST_SIDE = 40
_TALLEST_HEAP = 16  # taller heaps become bars, to scale
_MOST_HEAPS = 12
_LARGEST_LABEL = 10**6
_UNIT = 20  # the side of a cell


@dataclass(frozen=True)
class Shape:
    """An SVG path, or a label if it has text."""

    kind: str  # its CSS class
    path: str = ""
    text: str = ""
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Drawing:
    """Shapes in a box from (0, 0) to (width, height)."""

    width: float
    height: float
    shapes: Sequence[Shape]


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


def board(picture: Board) -> tuple[Drawing | None, Drawing | None]:
    """The position, with what the move takes from it, and the position after the move."""
    before = picture.position.numbers
    if picture.after is None:
        return _position(picture, before, before, before), None
    after = picture.after.numbers
    return _position(picture, before, after, before), _position(picture, after, after, before)


def _position(
    picture: Board, numbers: Sequence[int], kept: Sequence[int], first: Sequence[int]
) -> Drawing | None:
    """Draw `numbers`, striking out what is not in `kept`, on the same scale as `first`."""
    both = [*numbers, *first]
    if not numbers or max(map(abs, both)) >= _LARGEST_LABEL:
        return None
    if picture.style == "grid" and len(numbers) > 2:
        return _cells(numbers, picture.columns or isqrt(len(numbers)))
    if min(both) < 0:
        return None
    if picture.style == "rows":
        return _rows(numbers, _padded(kept, numbers))
    if picture.style == "heaps":
        # Heaps may split or be sorted again; then nothing says which counters went.
        same_heaps = len(kept) == len(numbers)
        return _heaps(numbers, kept if same_heaps else numbers, max(both))
    if picture.style == "grid" and len(numbers) == len(first) == 2:
        return _token(numbers, first)
    return None


def _padded(kept: Sequence[int], numbers: Sequence[int]) -> list[int]:
    return [*kept, *[0] * (len(numbers) - len(kept))]


def _rows(lengths: Sequence[int], kept: Sequence[int]) -> Drawing | None:
    width, height = max(lengths), len(lengths)
    if not 0 < width <= LARGEST_SIDE or height > LARGEST_SIDE:
        return None
    squares = [
        ((i, height - 1 - j), i < kept[j]) for j, size in enumerate(lengths) for i in range(size)
    ]
    gone = [corner for corner, stays in squares if not stays]
    shapes = [
        Shape("piece", "".join(_box(*corner) for corner, stays in squares if stays)),
        Shape("taken", "".join(_box(*corner) + _slash(*corner) for corner in gone)),
    ]
    return _drawing(width, height, shapes)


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


def _token(place: Sequence[int], first: Sequence[int]) -> Drawing | None:
    width, height = (max(a, b) + 1 for a, b in zip(place, first, strict=True))
    if max(width, height) > LARGEST_SIDE:
        return None
    shapes = [_lattice(width, height), Shape("piece", _disc(place[0], height - 1 - place[1]))]
    if place != first:
        shapes.append(Shape("taken", _disc(first[0], height - 1 - first[1])))
    return _drawing(width, height, shapes)


def _cells(contents: Sequence[int], width: int) -> Drawing | None:
    height, extra = divmod(len(contents), width)
    if extra or not 0 < height <= LARGEST_SIDE or width > LARGEST_SIDE:
        return None
    if max(map(abs, contents)) > 99:
        return None
    labels = [_label("entry", n, i % width, i // width) for i, n in enumerate(contents) if n]
    return _drawing(width, height, [_lattice(width, height), *labels])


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
