"""Claims about any function, game or type, and what a call of one must prove."""

import pytest
from kernel_alone import on_n, proves, sound, unsound
from support import IMPORTS, module

import verify

HEAD = """
from collections.abc import Callable
from typing import TypeVar

P = TypeVar("P")
Q = TypeVar("Q")
take = Game(lambda n: [n - k for k in (1, 2) if k <= n], valid=lambda n: n >= 0)
last = Game(lambda n: [n - 1] if n > 0 else [], misere=True)
far_cycle = Game(lambda n: [n] if n == 10**9 + 7 else [])


def plus(g: Game[P], h: Game[Q]) -> Game[tuple[P, Q]]:
    return Game(
        lambda p: [(a, p[1]) for a in g.options(p[0])] + [(p[0], b) for b in h.options(p[1])],
        valid=lambda p: g.valid(p[0]) and h.valid(p[1]),
    )


def up_to(most):
    return Game(lambda n: [n - k for k in range(1, min(most, n) + 1)])


@claim
def zero_loses(game: Game, p: P):
    given(game.valid(p))
    show(game.losing(p) == (game.grundy(p) == 0))
    decreases(game.longest(p))
    for q in game.options(p):
        zero_loses(game, q)
        assert game.losing(q) == (game.grundy(q) == 0)


@claim
def has_a_value(f: Callable[[P], Q], x: P):
    show(f(x) == f(x))
"""
CLAIMS = """
three = up_to(3)
OnInts = Callable[[int], int]


@claim
def on_a_game(n: int):
    given(n >= 0)
    show(take.losing(n) == (take.grundy(n) == 0))
    zero_loses(take, n)


@claim
def on_a_lambda(n: int, p: tuple[int, int]):
    show(p[0] + n == p[0] + n)
    has_a_value(lambda q: q[0] + n, p)


@claim
def on_a_partial_function(n: int):
    given(n != 0)
    show(n == n)
    has_a_value(lambda x: 1 // x, n)


@claim
def on_an_endless_game():
    show(True)
    zero_loses(far_cycle, 0)


@claim
def built():
    show(plus(take, take).losing((1, 4)), up_to(4).losing(10), three.losing(8))


@claim
def no_draws(game: Game, p: P):
    given(game.valid(p))
    show(not game.drawn(p))


@claim
def one_to_one(f: OnInts, a: int, b: int):
    given(f(a) == f(b))
    show(a == b)


@claim(budget=0.1)
def true_only_of_tables(f: Callable[[int], int]):
    show(any(f(n) == 0 for n in range(1000)))
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    path = tmp_path_factory.mktemp("generic") / "any.py"
    path.write_text(IMPORTS + HEAD + CLAIMS)
    return {claim.name: claim for claim in verify.check(path, jobs=1).claims}


def test_they_are_proved_and_used(results):
    names = "zero_loses", "has_a_value", "on_a_game", "on_a_lambda", "built"
    assert [results[name].verdict for name in names] == ["proved"] * 5


def test_a_call_proves_that_its_function_is_total_and_its_game_ends(results):
    assert results["on_a_partial_function"].verdict == "checked"
    assert results["on_an_endless_game"].verdict in ("checked", "error")


@pytest.mark.parametrize(
    ("above", "step"),
    [
        ("def f(n: int) -> int:\n    return f(«0|n») if n == 7 else 1", "f"),
        ("def f(n: int) -> int:\n    given(n != «n + 1|7»)\n    return 1", "f"),
        ("def f(n):\n    return 1 // (abs(n) «+|-» 1)", "lambda k: f(n)"),
    ],
)
def test_a_function_that_fails_at_one_value_cannot_be_passed(above, step):
    lemma = "@claim\ndef total(f: Callable[[int], int], x: int):\n    show(f(x) == f(x))\n"
    above = f"from typing import Callable\n{lemma}{above}"
    text = on_n("show(f(n) == f(n))", f"total({step}, n)", above=above)
    assert proves(sound(text)) and not proves(unsound(text))


def test_the_examples_are_not_all_that_there_is(results):
    assert results["true_only_of_tables"].verdict != "proved"


def test_a_counterexample_shows_the_function_or_the_game(results):
    assert "Game(moves={0: {}}, results={0: 0})" in results["no_draws"].message
    assert "f = lambda x: 0, a = 0, b = 1" in results["one_to_one"].message


@pytest.mark.parametrize(
    ("params", "lines", "cause"),
    [
        ("p: P", "show(p + 1 != p)", "must be int, not P"),
        ("p: P, q: P", "show(p <= q or q <= p)", "has no order"),
        ("p: P, q: Q", "show(p == q)", "one type"),
        ("n: int", "show(True); zero_loses(last, n)", "needs normal play"),
        ("d: dict[int, int]", "show(True); has_a_value(len, d)", "cannot be dict"),
        ("f: Callable[[int], int]", "show(True); decreases(1); c(abs)", "an induction keeps"),
        ("f: Callable", "show(True)", "needs a whole type"),
    ],
)
def test_refusals(params, lines, cause):
    text = f"{HEAD}\n@claim\ndef c({params}):\n    " + lines.replace("; ", "\n    ")
    assert cause in module(text).claim("c").message


def test_a_formula_may_call_a_function_that_is_a_parameter(tmp_path):
    (tmp_path / "lesson.md").write_text("Twice the value is $f(n) + f(n)$ for any f.\n")
    source = 'quote("lesson.md", "Twice the value is <<twice>> for any f")'
    head = f"from typing import Callable\n@claim(source={source})\n"
    body = "def c(f: Callable[[int], int], n: int, twice: int):\n    show(twice == 2 * f(n))\n"
    (tmp_path / "c.py").write_text(IMPORTS + head + body)
    assert verify.check(tmp_path / "c.py", jobs=1).claims[0].verdict == "proved"
