"""Ranks number a shape exactly, so no two positions ever share a cell."""

from itertools import product

import pytest
import support
from generators import INTS

from verify.engines.native.code import data
from verify.engines.native.engine import Engine
from verify.engines.native.positions import shapes
from verify.engines.native.positions.ranks import Ranks
from verify.engines.native.positions.shapes import Fixed, Product, Rows, Span
from verify.language.types import BOOL, INT, ListType, TupleType

OUTSIDE = -1
SHORT_LISTS = [xs for n in range(6) for xs in product(range(-1, 4), repeat=n)]
WIDE_LISTS = [xs for n in range(4) for xs in product([0, 1, 2, 199, 200, 201], repeat=n)]


def ranks_of(shape, type_, lanes, positions):
    def write(self, emitter, expr, variables):
        r, start = emitter.r, self._memory.arena.start
        r.lanes = lanes
        position, rank = data.load(r, start, type_), r.variable(OUTSIDE)
        with r.block() as outside:
            rank.set(Ranks(r.memory, shape, type_).rank(r, position, outside))
        r.store(start, rank.get())

    function = support.function("len([p])", {"p": type_}, INT)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Engine, "_write", write)
        engine = Engine()
        return {p: engine.evaluate(function.body, {function.params[0]: p}, 999) for p in positions}


def assert_exact(shape, type_, lanes, positions):
    ranks = ranks_of(shape, type_, lanes, positions)
    inside = sorted(p for p in positions if shapes.holds(shape, p))
    if getattr(shape, "mirrored", False):
        inside.sort(key=lambda p: p[::-1])
    assert [ranks[p] for p in inside] == list(range(shapes.size(shape)))
    assert sum(rank != OUTSIDE for rank in ranks.values()) == len(inside)


@pytest.mark.parametrize("lanes", [0, 8, 16])
@pytest.mark.parametrize(
    "rows",
    [
        Rows(Span(1, 2), 4, exact=False, falling=True),
        Rows(Span(0, 3), 3, exact=False, falling=True),
        Rows(Span(0, 3), 4, exact=False, falling=True, mirrored=True),
        Rows(Span(-1, 4), 3, exact=True, falling=False),
        Rows(Span(0, 3), 4, exact=False, falling=False),
    ],
)
def test_lists_are_numbered_in_order(rows, lanes):
    assert_exact(rows, INTS, lanes, SHORT_LISTS)


def test_vectors_agree_on_rows_too_wide_to_pair():
    rows = Rows(Span(1, 200), 3, exact=False, falling=True)
    ranks = ranks_of(rows, INTS, 8, WIDE_LISTS)
    assert ranks == ranks_of(rows, INTS, 0, WIDE_LISTS)
    assert ranks[200, 200, 200] == shapes.size(rows) - 1


def test_tuples_are_numbered_in_order():
    flags = Rows(Span(0, 2), 2, exact=False, falling=False)
    shape = Product((Span(-2, 4), Product((Fixed((1, 4)), flags)), Span(0, 2)))
    type_ = TupleType((INT, TupleType((INTS, ListType(BOOL))), BOOL))
    bools = [xs for n in range(4) for xs in product([False, True], repeat=n)]
    middles = list(product([(1, 4), (1,), (1, 5)], bools))
    numbers = [-(2**63), *range(-3, 4), 2**63 - 1]
    assert_exact(shape, type_, 0, list(product(numbers, middles, [False, True])))
