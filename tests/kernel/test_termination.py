"""A definition is unfolded only where it is proved to return. Pairs are as in `test_rules`."""

import pytest
import support
from kernel_alone import claim, on_n, proves, solver, sound, unsound

from verify.engines.portfolio import Portfolio
from verify.engines.smt.attempts import Effort
from verify.kernel.termination import Descent, Totals
from verify.language import build
from verify.language.obligations import Answer


def define(*lines, name="f", params="n: int", returns="int"):
    return "\n    ".join([f"def {name}({params}) -> {returns}:", *lines]) + "\n"


def heap(moves, *options, more=""):
    rules = define(f"return {moves}", name="moves", returns="list[int]")
    rules += define("return n >= 0", name="valid", returns="bool")
    rules += define("return n", name="size") + more
    return rules + f"game = Game({', '.join(['moves', 'valid=valid', *options])})\n"


TAKE_ONE = "[n - 1] if n > 0 else []"
RETURNS = "given(n >= 0)", "show(f(n) == f(n))"
# fmt: off
PAIRS = {
    "a call descends": on_n(*RETURNS, above=define("return 0 if n <= 0 else f(n - «1|0») + 1")),
    "a loop proves nothing": on_n(
        "given(n > 0)", "show(f(n) == f(n - «1|0») + 1)",
        above=define("return 0 if n <= 0 else f(n - «1|0») + 1")),
    "a descent has a floor": on_n(*RETURNS, above=define(
        "decreases(n)", "return 0 if «n <= 0|False» else f(n - 1)")),
    "every call descends": on_n(*RETURNS, above=define(
        "return 0 if n <= 0 else f(n - 1) + (f(n «-|+» 1) if n == 99 else 0)")),
    "a call whose value is not used": on_n(*RETURNS, above=define(
        "return len([f(«k|n») for k in range(n)])")),
    "a call inside a call": on_n(*RETURNS, above=define(
        "return 1 if n <= 0 else f(«min(abs(f(n - 1)), n - 1)|f(n - 1)»)")),
    "a call keeps to the given": on_n("given(n >= 4)", RETURNS[1], above=define(
        "given(n >= 0, n != «-3|3»)", "return 0 if n == 0 else f(n - 1)")),
    "the body is defined": on_n(*RETURNS, above=define(
        "return 1 // («1|0» + n) if n <= 0 else f(n - 1)")),
    "a call outside the given is undefined": on_n(
        "given(n >= «0|-1»)", "show(f(n) == f(n))",
        above=define("given(n >= 0)", "return 0 if n <= 0 else f(n - 1)")),
    "a plain definition keeps to its given": on_n(
        "given(n >= «0|-1»)", "show(f(n) == n)", above=define("given(n >= 0)", "return n")),
    "no equation outside the given": on_n(
        "given(n >= -1, n < 0 or f(n) == 0)", "show(n >= «-1|0»)", above=define(
            "given(n >= 0)", "return 0 if n == 0 else f(n - 1) if n > 0 else f(n) + 1")),
    "a call outside the domain is open": on_n(
        "given(n >= «0|-1»)", "show(f(n) == f(n))",
        above=define("return 0 if n == 0 else f(n - 1)")),
    "no equation outside the domain": on_n(
        "given(n >= -1, n < 0 or f(n) == 0)", "show(n >= «-1|0»)",
        above=define("return 0 if n == 0 else f(n - 1) if n > 0 else f(n) + 1")),
    "a call outside the domain may return": on_n(
        "given(f(n) == 0)", "show(n «== n|>= 0»)",
        above=define("return 0 if n in (0, -1) else f(n - 1)")),
    "a call that is not proved to return may": on_n(
        "given(f(n) == 0)", "show(«True|False»)",
        above=define("return 0 if n == 1 else f(n // 2 if n % 2 == 0 else 3 * n + 1)")),
    "a call keeps to the domain": on_n("given(n >= 0)", "show(f(n, n) == f(n, n))", above=define(
        "return f(n, k) if k < 0 else 0 if n == 0 else f(n - 1, k «+|-» 2)",
        params="n: int, k: int")),
    "each of two definitions descends": on_n(*RETURNS, above=define(
        "return 0 if n <= 0 else g(n - 1)") + define(
        "return 0 if n < 0 else f(n + «0|1»)", name="g")),
    "the other of two descends too": on_n(*RETURNS, above=define(
        "decreases(n)", "return 0 if n <= 0 else g(n - 1)") + define(
        "decreases(n)", "return 0 if n <= 0 else f(n - 1) + g(n - «1|0»)", name="g")),
    "a given does not call its own definition": on_n(*RETURNS, above=define(
        "given(n <= 0 or «n|f(n)» >= 0)", "return 0 if n <= 0 else f(n - 1)")),
    "two definitions are two functions": on_n(
        "given(n > 0)", "show(f(n) == «f|g»(n))",
        above=define("return 0 if n <= 0 else f(n - 1)")
        + define("return 1 if n <= 0 else g(n - 1)", name="g")),
    "False is not True as an argument": on_n(
        "given(n > 0, f(n, True))", "show(f(n, «True|False»))", above=define(
            "return c if n <= 0 else f(n - 1, c)", params="n: int, c: bool", returns="bool")),
    "the parts of a result may differ": on_n(
        "given(n > 0)", "show(f(n)[0] == f(n)[«0|1»])",
        above=define("return (0, 1) if n <= 0 else f(n - 1)", returns="tuple[int, int]")),
    "a game ends": on_n(
        "given(n == 0)", "show(game.losing(n))",
        above=heap("[n - «1|0»] if n > 0 else []")),
    "a game keeps to valid": on_n(
        "given(n == 0)", "show(game.losing(n))",
        above=heap("[n - «1|2»] if n > 0 else []")),
    "a game keeps to its measure": on_n(
        "given(n == 0)", "show(game.losing(n))",
        above=heap("[«0|100»] if n == 99 else []", "measure=size")),
    "a broken game is not rescued by evaluation": claim(
        "", "show(game.winning(1))", "assert game.winning(1)",
        above=heap("[0, «0|n»] if n > 0 else []")),
    "a result is -1, 0 or 1": on_n(
        "given(n == 0)", "show(game.drawn(n))",
        above=heap("[]", "result=end", more=define("return «1|2» if n == 99 else 0", name="end"))),
    "a notion needs a position": on_n(
        "given(«0|-1» <= n <= 0)", "show(game.losing(n))", above=heap(TAKE_ONE)),
    "play needs a legal move": on_n(
        "given(n > 0)", "show(game.play(n, n - «1|2») < n)", above=heap(TAKE_ONE)),
    "misère turns the end around": on_n(
        "given(n == 0)", "show(game.«winning|losing»(n))", above=heap(TAKE_ONE, "misere=True")),
    "not winning is not losing": on_n(
        "given(n >= 0)", "show(game.winning(n) or game.losing(n) «or game.drawn(n)|»)",
        above=heap(TAKE_ONE, "result=end", more=define("return 0", name="end"))),
}
# fmt: on


@pytest.mark.parametrize("name", PAIRS)
def test_the_sound_one_is_proved(name):
    assert proves(sound(PAIRS[name]))


@pytest.mark.parametrize("name", PAIRS)
def test_the_unsound_one_is_not(name):
    assert not proves(unsound(PAIRS[name]))


class Credulous:
    def solve(self, obligation, effort):
        return Answer(True, "a solver that proves anything")


def admitted(descents, engines=None):
    totals = Totals()
    answers = totals.establish(descents, engines or Credulous(), Effort())
    assert all(answer.valid for answer in answers) == bool(totals.snapshot())
    return set(totals.snapshot())


MUTUAL = define("return 0 if n <= 0 else g(n - 1)") + define("return f(n - 1)", name="g")


def test_definitions_that_call_each_other_are_admitted_together_or_not_at_all():
    f = support.entity(MUTUAL, "f")
    g = f.body.otherwise.function
    assert admitted({f: Descent(f.params[0]), g: Descent(g.params[0])}) == {f, g}
    assert not admitted({f: Descent(f.params[0])})
    other = support.entity("def h(n: int) -> int:\n    return n\n", "h")
    assert not admitted({f: Descent(f.params[0]), other: Descent(other.params[0])})


def test_a_measure_or_a_domain_may_not_use_the_definition():
    f = support.entity(define("return 0 if n <= 0 else f(n - 1)"), "f")
    (n,) = f.params
    assert admitted({f: Descent(n)})
    assert not admitted({f: Descent(build.call(f, n))})
    assert not admitted({f: Descent(n, build.test("ge", build.call(f, n), n))})


def test_a_given_may_not_use_the_definition():
    f = support.entity(define("given(n <= 0 or f(n - 1) == 0)", "return 0"), "f")
    assert not admitted({f: Descent(f.params[0])})


def test_a_wrong_guess_is_not_admitted():
    f = support.entity(define("return 0 if n == 0 else f(n - 1)"), "f")
    (n,) = f.params
    engines = Portfolio(solver())
    assert not admitted({f: Descent(n)}, engines)
    assert admitted({f: Descent(n, build.test("ge", n, build.integer(0)))}, engines)


def test_a_snapshot_does_not_grow():
    f, totals = support.entity(define("return 0 if n <= 0 else f(n - 1)"), "f"), Totals()
    before = totals.snapshot()
    totals.establish({f: Descent(f.params[0])}, Credulous(), Effort())
    assert f in totals.snapshot() and f not in before
