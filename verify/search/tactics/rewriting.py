"""Proving a goal with some of its calls replaced by terms that are proved equal to them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from verify.engines.evaluate.cases import Case
from verify.frozen import frozen
from verify.language import walk
from verify.language.tree import Call, Expr, Filter, For, Function, Game, Var
from verify.language.values import Value
from verify.search.drafts import Draft
from verify.search.goals import Goal
from verify.search.keys import key
from verify.search.positions import notion
from verify.search.steps import Site, Steps, along, sites
from verify.search.terms import all_, listing, op, substitute


@frozen
class Rewrite:
    """For each call that it applies to: an equal term, and the steps that show it to be equal."""

    applies: Callable[[Call], bool]
    term: Callable[[Call], Expr]
    steps: Callable[[Call], Steps]


def with_moves_listed(fact: Expr) -> Expr:
    """With `winning_moves` written out, so that the positions that it solves can be seen."""

    def listed(node: Expr) -> Expr:
        match node:
            case Call(function=Function(name="winning_moves", game=Game() as game), args=(start,)):
                move = Var(game.move, "move")
                loses = notion(game, "losing", notion(game, "play", start, move))
                return listing(move, For(move, notion(game, "moves", start)), Filter(loses))
        return node

    return walk.rewrite(fact, listed)


def places(stated: Sequence[Expr], applies: Callable[[Call], bool]) -> list[Site]:
    """The calls that are inside others come first."""
    found = [
        site
        for part in stated
        for site in sites(part, lambda node: isinstance(node, Call) and applies(node))
    ]
    named = {key(all_(site.path, op("eq", site.node, site.node))): site for site in found[::-1]}
    return list(named.values())


def starts(goal: Goal, found: Sequence[Site]) -> list[Value]:
    """The positions that the goal solves on its first cases."""

    def solved(case: Case) -> list[Value]:
        stream = goal.search.interpreter.stream
        return [position for its in lists for position in islice(stream(its, goal.env(case)), 60)]

    lists = [listing(walk.children(site.node)[0], *site.path) for site in found]
    return list(dict.fromkeys(p for _, its in goal.survey(goal.cases, solved) for p in its))


def rewritten(
    goal: Goal, stated: Sequence[Expr], rewrites: Sequence[Rewrite], words: str
) -> Iterator[Draft]:
    """`stated` is the goal's `given` and `show`, with the calls in sight."""

    def change(node: Expr) -> Expr:
        found = (r.term(node) for r in rewrites if isinstance(node, Call) and r.applies(node))
        return next(found, node)

    steps: Steps = []
    for rewrite in rewrites:
        for site in places(stated, rewrite.applies):
            if isinstance(call := site.node, Call):
                steps += along(site.path, rewrite.steps(call), op("eq", call, rewrite.term(call)))
    given, show = (substitute(walk.rewrite(part, change), {}) for part in stated)
    title = "The claim, with equals put for equals."
    lemma = goal.lemma("rewritten", title, goal.params, given, show, goal.cases).proved()
    yield Draft(
        [*steps, lemma.use(goal.params)], "; then ".join(filter(None, [words, lemma.strategy]))
    )
