import pytest

from verify.report import pictures
from verify.report.record import Board, OutcomeMap, Position, Reply, Symbol


def draw(style, before, after=None, **options):
    moved = Position("after", after) if after is not None else None
    board = Board(Position("before", before), style, "move", moved, **options)
    return (*(frame.drawing for frame in pictures.frames(board)), None)[:2]


def corners(drawing, kind):
    """The cells, counted from the top left, in which shapes of this kind start."""
    path = "".join(shape.path for shape in drawing.shapes if shape.kind == kind)
    starts = (
        part.replace("h", " ").replace("a", " ").replace("l", " ") for part in path.split("M")
    )
    return {tuple(int(n) // 20 for n in start.split()[:2]) for start in starts if start}


def test_rows_are_drawn_bottom_up_with_the_bite_struck_out():
    before, after = draw("rows", (3, 1), (2,))
    assert corners(before, "piece") == {(0, 1), (1, 1)}
    assert corners(before, "taken") == {(2, 1), (0, 0)}
    assert corners(after, "piece") == {(0, 0), (1, 0)}


def test_heaps_lose_their_top_counters():
    before, _ = draw("heaps", (3, 1), (1, 1))
    assert corners(before, "taken") == {(0, 0), (0, 1)}


def test_one_heap_is_laid_out_in_rows_of_ten():
    before, after = draw("heaps", (12,), (9,))
    assert corners(before, "taken") == {(9, 0), (0, 1), (1, 1)}
    assert len(corners(after, "piece")) == 9


def test_the_mark_the_move_and_the_reply_are_drawn():
    start = Position("[2, 2]", (2, 2), symbols=(Symbol(0, 0, "P"),))
    reply = Reply("(0, 1)", Position("[1]", (1,)), (0, 1))
    board = Board(start, "rows", "(1, 0)", Position("[1, 1]", (1, 1)), square=(1, 0), reply=reply)
    first, second, third = (frame.drawing for frame in pictures.frames(board))
    assert [(s.text, s.x, s.y) for s in first.shapes if s.text] == [("P", 10, 30)]
    assert (corners(first, "named"), corners(second, "named")) == ({(1, 1)}, {(0, 0)})
    assert corners(second, "taken") == {(0, 0)} == corners(third, "piece")


def test_a_move_that_is_not_legal_is_ringed_where_no_square_is():
    drawing, _ = draw("rows", (1, 1), square=(2, 0))
    assert (corners(drawing, "named"), drawing.width) == ({(2, 1)}, 60)


def test_tall_heaps_become_bars_with_their_sizes():
    before, _ = draw("heaps", (11_356, 0), (356, 0))
    assert before.height < 200
    assert [shape.text for shape in before.shapes if shape.text] == ["11356", "0"]


def test_a_token_moves_on_a_grid():
    before, after = draw("grid", (2, 1), (0, 1))
    assert corners(before, "piece") == corners(after, "taken") == {(2, 0)}
    assert corners(after, "piece") == {(0, 0)}


def test_cells_are_drawn_top_row_first():
    drawing, _ = draw("grid", (0, 0, 1, -1, 0, 0), columns=3)
    assert [(s.text, s.x, s.y) for s in drawing.shapes if s.text] == [("1", 50, 10), ("-1", 10, 30)]


@pytest.mark.parametrize("style", ["rows", "heaps", "grid", None])
@pytest.mark.parametrize("numbers", [(), (-1, 2), (10**5000, 1), (1,) * 5001])
def test_what_cannot_be_drawn_is_left_to_words(style, numbers):
    assert draw(style, numbers, numbers) == (None, None)


def test_a_map_has_y_upward_and_shows_where_the_claim_fails():
    drawing = pictures.plane(OutcomeMap("p", "x", 0, ("LW", ".D"), "y", failing=((1, 0), (9, 9))))
    assert corners(drawing, "lost") == {(1, 2)}
    assert corners(drawing, "drawn") == {(2, 1)}
    assert corners(drawing, "won") == corners(drawing, "cross") == {(2, 2)}


def test_a_strip_skips_values_without_a_case():
    outcomes = OutcomeMap("p", "n", -1, ("L.W",), failing=((2, 0),))
    assert pictures.strip(outcomes) == [(-1, "lost", False), (1, "won", True)]


def test_large_maps_are_cut():
    assert len(pictures.strip(OutcomeMap("p", "n", 0, ("W" * 10_000,)))) == 200
    drawing = pictures.plane(OutcomeMap("p", "x", 0, ("W" * 500,) * 500, "y"))
    assert len(corners(drawing, "won")) == 40 * 40
