"""What native code remembers, and how: each way gives the interpreter's answer."""

import subprocess
import sys
from random import Random

import generators
import pytest
import support
from seeding import seeds

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.native.engine import Engine
from verify.engines.native.memory import Memory
from verify.engines.native.outcomes import Doubt
from verify.engines.native.positions import sparse, tables
from verify.engines.native.positions.survey import Sample


def natively(text, samples=None, steps=10**8):
    engine, expr = Engine(), text if not isinstance(text, str) else support.entity(text, "ANSWER")
    engine.restart(samples or {}, print)
    return engine.evaluate(expr, {}, steps), engine


def agree(text):
    assert natively(text)[0] == Interpreter().evaluate(support.entity(text, "ANSWER"))


@pytest.fixture
def only_sparse(monkeypatch):
    monkeypatch.setattr(tables, "DENSE_BYTES", 0)
    monkeypatch.setattr(sparse, "_FIRST_BITS", 2)  # so that it grows in the middle of a play


@pytest.mark.usefixtures("only_sparse")
@seeds(14)
def test_games_in_a_sparse_table(seed):
    random = Random(seed)
    made = generators.game(random)
    notion = "grundy" if made.ending == "normal" else "winning"
    asked = f"[(game.{notion}(p), game.losing(p)) for p in ALL]"
    loaded = support.module(f"{made.text}\nALL = {made.positions}\nANSWER = {asked}")
    assert not list(loaded.errors())
    positions = Interpreter().evaluate(loaded.lookup("ALL"))
    sampled = random.choice([positions, random.sample(positions, 3)])
    found, _ = natively(loaded.lookup("ANSWER"), {loaded.lookup("game"): Sample(list(sampled))})
    assert found == Interpreter().evaluate(loaded.lookup("ANSWER")), made.text


BOARD = """
def moves(p: list[int]) -> list[int]:
    return [i for i in range(len(p) - 1) if p[i] > 0 and p[i + 1] > 0]
def play(p: list[int], i: int) -> list[int]:
    return [c - 1 if j == i or j == i + 1 else c for j, c in enumerate(p)]
def size(p: list[int]) -> int:
    return sum(p)
game = Game(moves, play, measure=size)
START = {start}
ANSWER = [game.grundy(q) for q in game.options(START)]
"""


@pytest.mark.parametrize(("cells", "most"), [(9, 3), (17, 2), (31, 1), (33, 1), (58, 1)])
def test_boards_of_any_length_in_lanes(cells, most, only_sparse):
    start = [0] * cells
    for i in {*range(3), *range(cells // 2, cells // 2 + 3), *range(cells - 4, cells)}:
        start[i] = most - i % most
    loaded = support.module(BOARD.format(start=start))
    assert not list(loaded.errors())
    sample = Sample([tuple(start), tuple(reversed(start)), (0,) * cells])
    found, engine = natively(loaded.lookup("ANSWER"), {loaded.lookup("game"): sample})
    assert found == Interpreter().evaluate(loaded.lookup("ANSWER"))
    assert engine._tables.all[0].sparse and engine._tables.all[0].lanes >= cells


def test_a_sparse_table_gives_way_to_one_that_can_be_laid_out():
    game = support.entity(BOARD.format(start=[]), "game")
    kept = tables.Tables(Memory())

    def table_for(*positions):
        kept.expect({game: Sample(list(positions))})
        return kept.table(game, "outcome")

    vast = table_for((20,) + (1,) * 19, (1,))
    assert vast.sparse and table_for((3, 3), (1,)) is vast
    assert table_for((12,) * 12, (1,)).dense


BOOLS = """
def moves(p: list[bool]) -> list[tuple[int, int]]:
    return [(i, i + 1) for i in range(len(p) - 1) if p[i] and p[i + 1]]
def play(p: list[bool], m: tuple[int, int]) -> list[bool]:
    return [{cell} for k, c in enumerate(p)]
game = Game(moves, play)
ANSWER = [game.grundy(q) for q in game.options([True] * 11)]
"""


@pytest.mark.parametrize(
    "cell",
    [
        "c and k not in m",
        "c and k // 3 != m[0] // 3",
        "c and (k - 5) % 4 != (m[0] - 5) % 4",
        "False if k * 2 in [2 * m[0], 10**6] else c",
        "c and k * 9000 != m[1] * 9000",
    ],
)
def test_boards_of_bools_in_lanes(cell, only_sparse):
    loaded = support.module(BOOLS.format(cell=cell))
    assert not list(loaded.errors())
    sample = Sample([(True,) * 11, (False, True) * 5 + (False,)])
    found, engine = natively(loaded.lookup("ANSWER"), {loaded.lookup("game"): sample})
    assert found == Interpreter().evaluate(loaded.lookup("ANSWER")) and engine._tables.all[0].lanes


@pytest.mark.parametrize(
    "arguments",
    ["n, 0, 0", "n - 9, n, 1", "n + 505, 2, 511", "n + 8185, -1, 512", "n + 2**24 - 9, 1, 1"],
)
@pytest.mark.parametrize("count", [1, 2, 3])
def test_remembered_calls_inside_and_outside_the_pages(count, arguments):
    names, given = "abc"[:count], arguments.split(", ")[:count]
    rest = "".join(f", {name}" for name in names[1:])
    agree(
        f"def f({', '.join(f'{name}: int' for name in names)}) -> int:\n"
        f"    return {' + 3 * '.join(names)} if a % 7 == 0 else 1 + f(a - 1{rest})\n"
        f"ANSWER = [f({', '.join(given)}) for n in range(20)]"
    )


LISTS = "[[], [0], [1, 0, 0], list(range(20)), [5, 70, 73, -1] + list(range(9)), [2**62] * 9]"


@pytest.mark.parametrize(
    "asked",
    [
        "mex(xs)",
        "[v in xs for v in range(-2, 90)]",
        "all(v in xs for v in xs)",
        "[v in xs for xs in [xs[1:], xs[:1]] for v in range(3)]",
    ],
)
def test_a_list_that_is_searched_in_a_loop(asked):
    agree(f"from verify.library.mex import mex\nANSWER = [{asked} for xs in {LISTS}]")


def test_mex_takes_one_pass():
    text = "from verify.library.mex import mex\nANSWER = mex(list(range(10**5)))"
    assert natively(text, steps=10**6)[0] == 10**5


SWAP = """
def f(a: int, b: int, n: int) -> int:
    given(n >= 0)
    if n == 0:
        return a
    a = a + 1
    return f(b, a, n - {step})
ANSWER = f(1, 10, {turns})
"""


def test_a_call_that_comes_last_is_a_loop():
    agree(SWAP.format(step=1, turns=11))
    assert natively(SWAP.format(step=1, turns=10**7))[0] == 1 + 10**7 // 2
    with pytest.raises(Doubt):
        natively(SWAP.format(step=2, turns=11))


def test_native_code_runs_under_a_limit_on_address_space(tmp_path):
    (tmp_path / "many.py").write_text(
        f"{support.IMPORTS}@claim\ndef many():\n    show(all(n * n >= n for n in range(10**8)))\n"
    )
    limited = ["sh", "-c", 'ulimit -v 4194304; exec "$@"', "sh", sys.executable]
    done = subprocess.run(
        [*limited, "-m", "verify", "check", "--json", tmp_path], capture_output=True
    )
    assert done.returncode == 0 and b'"enumerated_by": "native"' in done.stdout
