"""Whole claims: when native code is chosen, what it hands back, and how it stops."""

import signal
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest
import support

from verify.engines import enumeration
from verify.engines.enumeration import SharedEnumerator
from verify.engines.evaluate.enumeration import Enumerator
from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.native import machine, memory, sweep
from verify.engines.native.positions import hints, tables

GAMES = Path(__file__).parents[3] / "benchmarks" / "games"
ONLY_NATIVE = "Only the native engine vouches"


def rules(name):
    return (GAMES / f"{name}.py").read_text().replace("from verify import Game", "")


def pile(valid="n >= 0", play="n - k", moves="[k for k in [1, 2] if k <= n]", options=""):
    return f"""
def valid(n: int) -> bool:
    return {valid}
def moves(n: int) -> list[int]:
    return {moves}
def play(n: int, k: int) -> int:
    return {play}
def measure(n: int) -> int:
    return n
def result(n: int) -> int:
    return 2 if n else -1
game = Game(moves, play, valid=valid, {options})
"""


def closed(show, options=""):
    return f"\n@claim({options})\ndef closed():\n    show({show})\n"


def looped(check, show, given="n >= 0"):
    head = f"\n@claim(check={check})\ndef looped(n: int):"
    return f"{head}\n    given({given})\n    show({show})\n"


def tally(text, progress=lambda words: None):
    claims = support.claims(text)
    return SharedEnumerator().enumerate(list(claims.values())[-1], claims, progress)


def test_a_small_claim_never_loads_the_compiler():
    text = pile() + looped("range(50)", "game.losing(n) == (n % 3 == 0)")
    script = f"""
import sys, support
from verify.engines.enumeration import SharedEnumerator
found = SharedEnumerator().enumerate(support.claim({text!r}), {{}}, len)
print(found.cases, found.engine, "llvmlite" in sys.modules)
"""
    tests = Path(support.__file__).parent
    run = subprocess.run([sys.executable, "-c", script], cwd=tests, capture_output=True, text=True)
    assert run.stdout == "50 interpreter False\n", run.stderr


@pytest.mark.parametrize(
    ("game", "show"),
    [
        ("chomp", "sum(1 for p in partitions(11, 11) if chomp.losing(p)) == 8_037"),
        ("chomp", "sum(1 for p in partitions(3, 100) if chomp.losing(p)) == 1_831"),
        ("chomp", "chomp.winning_moves([10] * 8) == [(8, 3), (5, 4)]"),
        ("nim", "all(nim.losing(p) == (p[0] ^ p[1] ^ p[2] == p[3]) for p in lists(4, range(32)))"),
        ("nim", "all(nim.grundy(p) == p[0] ^ p[1] ^ p[2] for p in lists(3, range(64)))"),
        ("take_up_to", "take_up_to.longest((1_000_000, 3)) == 1_000_000"),
        (
            "wythoff",
            "sum(1 for a in range(301) for b in range(301) if wythoff.losing((a, b))) == 229",
        ),
    ],
)
def test_known_results(game, show):
    found = tally(rules(game) + closed(show))
    assert (found.engine, found.cases, found.refutation, found.notes) == ("native", 1, None, [])
    assert found.complete and found.satisfied


HINTED = """
def final(p: list[int]) -> int:
    return p[0] % 3 - 1
def some_moves(p: list[int]) -> list[tuple[int, int]]:
    most = 1 + sum(p) % 4
    return [(i, k) for i in [1, 2] for k in range(1, min(p[i], most) + 1) if (k + p[0] * i) % 5]
def take(p: list[int], move: tuple[int, int]) -> list[int]:
    return [x - move[1] if i == move[0] else x for i, x in enumerate(p)]
"""


@pytest.mark.parametrize("ending", ["", "misere=True", "result=final"])
def test_hints_never_lead_to_a_move_that_a_neighbour_has_and_a_position_lacks(ending, monkeypatch):
    monkeypatch.setattr(tables, "_HINTED_WORK", 0)
    monkeypatch.setattr(tables, "_HINTED_MOVES", 0)
    monkeypatch.setattr(hints, "UNHINTED", 0)
    monkeypatch.setattr(enumeration, "_LONG_LOOP", 0)
    game = f"{HINTED}game = Game(some_moves, take, {ending})\n"
    values = "[(game.winning(p), game.drawn(p)) for p in lists(3, range(12))]"
    listing = support.definition(values, {"n": "int"}, "list[tuple[bool, bool]]")
    expected = support.interpreted(support.entity(game + listing, "f"), (0,))
    found = tally(game + closed(f"{values} == {list(expected)}"))
    assert (found.engine, found.cases, found.refutation) == ("native", 1, None)


@pytest.mark.parametrize(
    ("given", "show"),
    [
        ("n >= 0", "game.losing(n) == (n % 3 == 0)"),
        ("game.winning(n) and 10 // (n % 7) > 1", "n % 3 != 0"),
        ("n >= 0", "n < 39_000 or (n + 2**62) * 4 > n"),
    ],
)
def test_the_loop_counts_what_the_interpreter_counts(given, show, monkeypatch):
    monkeypatch.setattr(sweep, "_FLAGGED", 300)  # so that it is resumed
    text = pile() + looped("range(-3, 40_000)", show, given)
    found, expected = tally(text), Enumerator(support.claim(text), {}, Interpreter()).run()
    assert found.engine == "native"
    assert replace(found, engine="interpreter", notes=[]) == expected
    assert any("64 bits" in note for note in found.notes) == ("2**62" in show)


def test_a_counterexample_is_replayed():
    found = tally(pile() + looped("range(10**9)", "n >= 0, game.winning(n) or n < 30_000"))
    assert (found.refutation.case, found.refutation.part, found.notes) == ((30_000,), 1, [])


def test_a_counterexample_too_large_to_replay_says_so(monkeypatch):
    monkeypatch.setattr(enumeration, "_REPLAY_STEPS", 10_000)
    found = tally(pile() + looped("range(10**6)", "game.winning(n) or n < 900_000"))
    assert found.refutation.case == (900_000,)
    assert found.notes[0].startswith(ONLY_NATIVE)


def test_a_false_counterexample_is_a_fault(monkeypatch):
    collect = sweep.Sweep.collect
    monkeypatch.setattr(sweep.Sweep, "collect", lambda s: collect(s)._replace(false=[((99,), 0)]))
    with pytest.raises(RuntimeError, match="disagree"):
        tally(looped("range(10**5)", "n >= 0"))


def test_an_undefined_case_is_refuted_with_its_cause():
    found = tally(looped("range(10**7)", "n // (n - 5_000_000) < 10**9"))
    assert (found.refutation.case, found.refutation.cause) == ((5_000_000,), "division by zero")


def test_wrapping_proves_nothing():
    found = tally(closed("sum(1 for k in range(1, 40_000) if k * 2**32 * 2**32 == 0) > 0"))
    assert found.refutation and found.engine == "interpreter"
    assert "64 bits" in found.notes[0]


def test_reals_are_left_to_the_interpreter():
    found = tally(looped("range(31_000)", "n < 30_990 or n / 2 < n"))
    assert (found.cases, found.complete, found.engine) == (31_000, True, "interpreter")
    assert "real numbers" in found.notes[0]


FAR = 3_000_001  # more than the interpreter can reach on this budget
FAULTS = {
    "not valid": pile(play=f"n - k if n != {FAR} else -1"),
    "repeats": pile(play=f"n - k if n != {FAR} else n + 1"),
    "must fall": pile(play=f"n - k if n != {FAR} else n", options="measure=measure"),
    "result at": pile(moves=f"[1] if 0 < n != {FAR} else []", options="result=result"),
}


@pytest.mark.parametrize("cause", FAULTS)
@pytest.mark.parametrize(
    "claim",
    [
        closed("sum(1 for n in range(4 * 10**6) if game.losing(n)) > 0", "budget=0.1"),
        looped("range(4 * 10**6), budget=0.1", "game.losing(n) or n >= 0"),
    ],
    ids=["closed", "looped"],
)
def test_a_game_that_breaks_far_out_is_broken(cause, claim):
    assert cause in tally(FAULTS[cause] + claim).broken


def test_a_move_that_is_undefined_after_the_winning_one_still_counts():
    game = pile(moves="[k + 0 // (n + k - 40_002) for k in [1, 2] if k <= n]")
    found = tally(game + looped("range(40_001)", "game.winning(n) == (n % 3 != 0)"))
    assert (found.refutation.case, found.refutation.cause) == ((40_000,), "division by zero")


STEALING = """
@claim(check=((m, n) for m in range(1, 10) for n in range(2, 10)))
def rectangles(m: int, n: int):
    given(m >= 1, n >= 2)
    show(chomp.winning([n] * m))
    left = chomp.play([n] * m, (n - 1, m - 1))
    if chomp.winning(left):
        reply = pick(b for b in chomp.moves(left) if chomp.losing(chomp.play(left, b)))
        assert chomp.play([n] * m, reply) == chomp.play(left, reply) and {}
"""


def test_every_step_of_a_proof_is_replayed_on_native_answers(monkeypatch):
    found = tally(rules("chomp") + STEALING.format("True"))
    assert (found.engine, found.cases, found.false_steps) == ("native", 72, {})
    assert found.complete and found.reached[0] == 72
    monkeypatch.setattr(enumeration, "_REPLAY_STEPS", 10_000)
    found = tally(rules("chomp") + STEALING.format("m + n < 18"))
    assert [case for case, _ in found.false_steps.values()] == [(9, 9)]
    assert found.notes[0].startswith(ONLY_NATIVE)


def test_claims_about_one_game_share_what_is_solved():
    sizes = ["10, 10", "9, 9", "10, 11"]
    text = rules("chomp") + "".join(
        closed(f"sum(1 for p in partitions({size}) if chomp.losing(p)) > 0").replace(
            "closed", f"c{i}"
        )
        for i, size in enumerate(sizes)
    )
    claims, lane = list(support.claims(text).values()), SharedEnumerator()

    def steps(lane, claim):
        assert lane.enumerate(claim, {}, len).cases == 1
        return lane._assistant.used

    _, smaller, larger = (steps(lane, claim) for claim in claims)
    assert smaller < steps(SharedEnumerator(), claims[1]) / 10
    assert larger < steps(SharedEnumerator(), claims[2]) * 0.7


def test_the_limit_on_work_falls_at_the_same_case():
    text = looped("range(10**15), budget=0.001", "n + 1 > n")
    first, second = tally(text), tally(text)
    assert first.stopped == "the limit on work was reached"
    assert first.cases == second.cases > 10**6


def test_an_endless_play_meets_the_memory_limit(monkeypatch):
    monkeypatch.setattr(machine, "STACK_BYTES", 32 << 20)
    game = pile(valid="True", moves="[1]")
    found = tally(game + closed("all(game.losing(n) for n in range(10**5))"))
    assert "a play or a recursion is too long" in found.stopped


def test_a_full_heap_costs_only_its_own_claim(monkeypatch):
    monkeypatch.setattr(memory, "HEAP_BYTES", 8 << 20)
    double = "def double(n: int) -> int:\n    return 0 if n <= 0 else 2 + double(n - 1)\n"
    text = double + closed("all(double(n) == 2 * n for n in range(10**7))")
    text += closed("all(double(-n) == 0 for n in range(40_000))").replace("closed", "modest")
    lane = SharedEnumerator()
    large, modest = (lane.enumerate(claim, {}, len) for claim in support.claims(text).values())
    assert "memory limit" in large.stopped
    assert (modest.cases, modest.complete, modest.engine) == (1, True, "native")


def test_a_long_run_shows_progress_and_stops_when_interrupted():
    def interrupt(words):
        if "native steps" in words:
            signal.raise_signal(signal.SIGINT)

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        tally(closed("all(n >= 0 for n in range(10**18))", "budget=1_000_000"), interrupt)
    assert threading.active_count() == threads
