"""The library's theorem on a game says what its positions are worth; what is left has no game."""

from collections.abc import Iterator

from verify.language.claims import Claim
from verify.language.tree import Call, Expr, Prim
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.lemmas.heads import head
from verify.search.positions import solved_calls
from verify.search.steps import use
from verify.search.tactics.rewriting import Rewrite, rewritten, with_moves_listed
from verify.search.terms import at, not_, opened, substitute


def by_theorem(goal: Goal) -> Iterator[Draft]:
    stated = [with_moves_listed(part) for part in (goal.given, goal.show)]
    found = {head(call): _theorem(goal, call) for call in solved_calls(*stated)}
    rewrites = [_rewrite(*theorem) for theorem in found.values()]
    words = ", ".join(f"by {theorem.name}" for theorem, _, _ in found.values())
    yield from rewritten(goal, stated, rewrites, words)


def _theorem(goal: Goal, wanted: Call) -> tuple[Claim, Call, Expr]:
    """One that says `notion(position) == rule` of every valid position."""
    for theorem in goal.search.library.theorems_on(wanted.function):
        match substitute(theorem.show, {}):
            case Prim(op="eq", args=(Call() as call, rule)) if call.args == theorem.params:
                if head(call) == head(wanted) and not solved_calls(theorem.given, opened(rule)):
                    return theorem, call, rule
    raise NoProof


def _rewrite(theorem: Claim, solved: Call, rule: Expr) -> Rewrite:
    def term(call: Call) -> Expr:
        value = at(theorem.params, call.args, rule)
        return value if call.function is solved.function else not_(value)

    return Rewrite(lambda c: head(c) == head(solved), term, lambda c: [use(theorem, c.args)])
