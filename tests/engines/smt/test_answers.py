"""Nothing but the exact word `unsat`, for every part of a goal, is a proof."""

from dataclasses import replace

import pytest
import support
from kernel_alone import on_n, on_xs, solver

from verify.engines.smt.attempts import Effort, decide
from verify.engines.smt.solvers import Reply
from verify.engines.smt.translation import Translator
from verify.kernel.steps import hypotheses
from verify.language import build, walk
from verify.language.obligations import Obligation


def test_an_error_before_unsat_is_no_proof():
    assert solver().check("(assert false)", 1000).status == "unsat"
    assert solver().check("(assert missing)(assert false)", 1000).status == "failed"
    solver().failures.clear()


class Scripted:
    """Says `unsat` to the queries that pass a test, and `otherwise` to the rest."""

    name = "scripted"

    def __init__(self, closes, otherwise):
        self._closes, self._otherwise = closes, otherwise

    def check(self, script, limit, values=""):
        return Reply("unsat" if self._closes(script) else self._otherwise)


CLAIM = support.claim(on_xs("show(111 not in xs, 222 not in xs, 333 not in xs)"))
PARTS = ("111", "222", "333")


@pytest.mark.parametrize("otherwise", ["sat", "unknown", "failed"])
@pytest.mark.parametrize("open_part", [None, *PARTS])
def test_every_part_must_be_closed(open_part, otherwise):
    def closes(script):
        found = [part for part in PARTS if part in script]
        return open_part not in found and (len(found) == 1 or otherwise == "failed")

    answer = decide(
        Obligation(hypotheses(CLAIM), CLAIM.show), Scripted(closes, otherwise), Effort()
    )
    assert answer.valid == (open_part is None)


def test_what_cannot_be_put_to_the_solver_is_open():
    claim = support.claim(on_xs("show(len(partitions(len(xs), 3)) < 0)"))
    assert not decide(Obligation(hypotheses(claim), claim.show), solver(), Effort()).valid


def test_running_out_of_stack_is_no_proof():
    def closes(script):
        raise RecursionError

    obligation = Obligation(hypotheses(CLAIM), CLAIM.show)
    assert not decide(obligation, Scripted(closes, "sat"), Effort()).valid


def test_a_shared_translator_does_not_carry_over_which_calls_return():
    endless = "def f(n: int) -> int:\n    return f(n) + 1"
    claim = support.claim(on_n("show(f(n) == f(n))", above=endless))
    [function] = walk.functions(claim.show)
    doubted = Obligation(hypotheses(claim), claim.show)
    granted = replace(doubted, total={function: build.TRUE})
    translator = Translator(granted.total)
    assert decide(granted, solver(), Effort(), translator).valid
    assert not decide(doubted, solver(), Effort(), translator).valid
