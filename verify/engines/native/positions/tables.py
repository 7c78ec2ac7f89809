"""Where solved positions are kept, and what their cells mean."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from verify.engines.native.code.vectors import LANE_BOUND, MOST_LANES
from verify.engines.native.memory import Memory, Region, has_lists, width
from verify.engines.native.outcomes import Kind
from verify.engines.native.positions import shapes
from verify.engines.native.positions.ranks import Ranks
from verify.engines.native.positions.survey import Sample
from verify.language.tree import Function, Game
from verify.language.values import Value

# A cell is 0 until its position is solved, or OPEN while it is on the line of play. Then it holds
# SOLVED plus a Grundy value or a longest play, or an outcome; WON has a hint added.
OPEN, SOLVED = 1, 2
LOST, DRAWN, WON = 2, 3, 4

DENSE_BYTES = 2 << 30  # for all tables together
_ALWAYS_DENSE = 1 << 27  # cells; a larger table must be expected to fill
_HINTED_MOVES = 16  # a position; with fewer, hints save nothing
_HINTED_WORK = 100_000_000  # moves in all; with fewer, hints do not repay compiling
_VECTOR_WORK = 10_000_000
_SHORT = 16  # lanes, for lists that change their length, which is costly in a long vector
_LIST_MOVE = 4  # a move on lists counts as so many
_CACHE = 1 << 20  # bytes
_EARLIER = 2  # tables of the same game, in which a new one looks before solving


class Dense(NamedTuple):
    ranks: Ranks
    cells: Region
    cell_size: int
    won: Region | None  # a bit for each cell that is WON, if the cells would not fit the cache


class Sparse(NamedTuple):
    """For a shape too large to lay out: its ranks are the keys of a hash table of its own."""

    ranks: Ranks
    header: int  # the address of its entries, its shift and its count; see `sparse.py`
    words: int  # in an entry: 1 if the rank fits beside the cell


class Table(NamedTuple):
    game: Game
    kind: Kind
    number: int
    culprit: int  # the address of the position at which its solver last gave up
    dense: Dense | None
    sparse: Sparse | None
    earlier: tuple[Dense, ...]
    hinted: bool
    lanes: int

    @property
    def ranks(self) -> Ranks | None:
        kept = self.dense or self.sparse
        return kept.ranks if kept else None

    @property
    def cell_size(self) -> int:
        return _cell_size(self.kind, self.hinted)


def _cell_size(kind: Kind, hinted: bool) -> int:
    return 4 if kind != "outcome" else 2 if hinted else 1


class Tables:
    """Everything that is remembered from one claim to the next."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.all: list[Table] = []
        self._samples: Mapping[Game, Sample] = {}
        self._owners: dict[Hashable, int] = {}
        self.directories: dict[Function, int] = {}  # see `memos.py`
        self.dense_bytes = 0

    def expect(self, samples: Mapping[Game, Sample]) -> bool:
        """Take the samples of a new claim, and say whether they call for new tables."""
        self._samples = samples
        return not all(
            self._suits(table, samples[table.game]) for table in self.all if table.game in samples
        )

    def owner(self, key: Hashable) -> int:
        """A number that sets one user's keys apart in the hash table."""
        return self._owners.setdefault(key, len(self._owners))

    def table(self, game: Game, kind: Kind) -> Table:
        sample = self._samples.get(game) or Sample()
        known = [table for table in self.all if (table.game, table.kind) == (game, kind)]
        for table in known:
            if self._suits(table, sample):
                return table
        shape = shapes.guess(sample.positions, game.position) if sample.positions else None
        cells = shapes.size(shape) if shape else 0
        work = cells * sample.moves * (_LIST_MOVE if has_lists(game.position) else 1)
        hinted = kind == "outcome" and sample.moves >= _HINTED_MOVES and work >= _HINTED_WORK
        size = cells * _cell_size(kind, hinted)
        dense, sparse, lanes = None, None, 0
        if shape and self._affords(shape, size, sample):
            self.dense_bytes += size
            ranks = Ranks(self.memory, shape, game.position)
            won = Region(cells // 8 + 1, large_pages=True) if hinted and size > _CACHE else None
            dense = Dense(ranks, Region(size, large_pages=True), _cell_size(kind, hinted), won)
            lanes = _lanes(shapes.rows_of(shape)) if work >= _VECTOR_WORK else 0
        elif shape and cells < shapes.RANKS:
            shape = shapes.widened(shape)
            words = 1 if shapes.size(shape) < 1 << (63 - 8 * _cell_size(kind, False)) else 2
            sparse = Sparse(Ranks(self.memory, shape, game.position), self.memory.reserve(3), words)
            lists = shapes.rows_of(shape)
            lanes = _lanes(lists) if all(rows.exact for rows in lists) else 0
        elif hashed := [table for table in known if not table.ranks]:
            return hashed[0]
        earlier = tuple(table.dense for table in known if table.dense)[-_EARLIER:]
        culprit = self.memory.reserve(width(game.position))
        hinted = hinted and dense is not None
        self.all.append(
            Table(game, kind, len(self.all), culprit, dense, sparse, earlier, hinted, lanes)
        )
        return self.all[-1]

    def _suits(self, table: Table, sample: Sample) -> bool:
        """A sparse table holds nearly anything, but many positions are far quicker laid out."""
        if not _holds(table, sample.positions):
            return False
        if table.dense or not sample.positions:
            return True
        shape = shapes.guess(sample.positions, table.game.position)
        cells = shapes.size(shape) if shape else 0
        return not (shape and cells > _CACHE and self._affords(shape, 4 * cells, sample))

    def _affords(self, shape: shapes.Shape, size: int, sample: Sample) -> bool:
        cells = shapes.size(shape)
        # Lists that fall are the few among all lists, so a game that keeps to them uses many.
        falls = isinstance(shape, shapes.Rows) and shape.falling and not shape.mirrored
        fills = cells <= _ALWAYS_DENSE or falls or sample.roots * 16 >= cells
        return fills and self.dense_bytes + size <= DENSE_BYTES * self.memory.share


def _lanes(lists: Sequence[shapes.Rows]) -> int:
    longest = max((rows.longest for rows in lists), default=0)
    small = all(abs(rows.items.low) + rows.items.count < LANE_BOUND for rows in lists)
    most = MOST_LANES if all(rows.exact for rows in lists) else _SHORT
    return max(8, 1 << (longest - 1).bit_length()) if small and 1 < longest <= most else 0


def _holds(table: Table, positions: Sequence[Value]) -> bool:
    ranks = table.ranks
    return ranks is not None and all(shapes.holds(ranks.shape, each) for each in positions)
