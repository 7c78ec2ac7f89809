"""An author's definition or game that has the values of one in the library shares its theorems."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeGuard

from verify.engines.evaluate.cases import Case
from verify.language import build, walk
from verify.language.standard import standard_name
from verify.language.tree import TRUE, Call, Expr, Function, Game, Var
from verify.language.types import INT, ListType, Type
from verify.language.values import Undecided, Undefined, Value
from verify.search.context import MISFITS
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.lemmas.index import is_in_the_library
from verify.search.positions import OUTCOMES, notion
from verify.search.steps import Steps, assert_, each
from verify.search.synthesis.samples import spread
from verify.search.tactics.generalising import by_generalising
from verify.search.tactics.heaps import splits_heaps
from verify.search.tactics.induction import by_induction
from verify.search.tactics.options import by_options
from verify.search.tactics.rewriting import Rewrite, places, rewritten, starts, with_moves_listed
from verify.search.terms import and_, at, is_op, op, opened

_SHARED = (*OUTCOMES, "grundy", "winning_moves")
_COMPARED = 40
_EVIDENCE = 6


def by_twins(goal: Goal) -> Iterator[Draft]:
    whole = [goal.claim.given, goal.claim.show]
    reached = [f for f in walk.functions(*whole) if _is_own(f)]
    twins = {f: twin for f in reached if _repeats(f) and (twin := _twin(goal, f))}
    stated = [opened(part, twins) for part in whole]
    rewrites, words = [], []
    for function in (f for f in walk.callees(*stated) if f in twins):
        with suppress(*MISFITS):
            rewrites.append(_same_definition(goal, function, twins[function]))
            words.append(f"{function.name} is the library's {twins[function].name}")
    solved = [f for f in walk.callees(*stated) if f.game and f.name in _SHARED]
    for game, name in dict.fromkeys((f.game, _kind(f)) for f in solved if f.game):
        with suppress(*MISFITS):
            model, rewrite = _same_game(goal, stated, game, name)
            rewrites.append(rewrite)
            words.append(f"the game is the library's {model.name}")
    if rewrites:
        yield from rewritten(goal, stated, rewrites, ", and ".join(dict.fromkeys(words)))


def _is_own(function: Function) -> bool:
    return bool(function.params) and not (function.game or standard_name(function))


def _repeats(function: Function) -> bool:
    reached = [function, *walk.functions(function.body)]
    return any(map(walk.is_recursive, reached)) and not any(f.game for f in reached)


def _kind(function: Function) -> str:
    return "grundy" if function.name == "grundy" else "losing"


def _twin(goal: Goal, own: Function) -> Function | None:
    if ("twin", own) in goal.search.tried:
        return None
    signature = [p.type for p in own.params], own.returns
    run, samples = goal.search.interpreter.function, _samples(own)

    def agrees(other: Function, args: Case) -> bool | None:
        with suppress(Undefined, Undecided):
            return bool(run(own)(*args) == run(other)(*args))
        return None

    for other in goal.search.library.definitions(*signature):
        seen = [ok for _, ok in goal.survey(samples, lambda args, f=other: agrees(f, args), 20_000)]  # type: ignore[misc]
        if False not in seen and seen.count(True) >= _EVIDENCE:
            return other
    return None


def _samples(function: Function) -> list[Case]:
    """Positive numbers: an author may have left out 0, or given it another value."""
    numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 10, 15, 11, 13]
    lists = [(), (1,), (2, 1), (3, 0, 1), (0, 1, 2), (5, 3), (2, 2, 7), (1, 4, 0, 6), (4,), (3, 3)]
    values: dict[Type, Sequence[Value]] = {INT: numbers, ListType(INT): lists}
    columns = [values.get(param.type, ()) for param in function.params]
    if not all(columns):
        return []
    return [
        tuple(its[(i // (k + 1) + k * i % 3) % len(its)] for k, its in enumerate(columns[::-1]))[
            ::-1
        ]
        for i in range(len(numbers))
    ]


def _same_definition(goal: Goal, own: Function, other: Function) -> Rewrite:
    goal.search.tried.add(("twin", own))
    params = [Var(param.type, param.name) for param in own.params]
    domains = [at(f.params, params, goal.search.judge.domain(f) or TRUE) for f in (own, other)]
    given = and_(*(at(f.params, params, f.given) for f in (own, other)), *domains)
    show = op("eq", build.call(own, *params), build.call(other, *params))
    for lowest in (None, 0, 1):
        bounds = [op("ge", p, lowest) for p in params if p.type == INT and lowest is not None]
        negative = [tuple(-1 if p.type == INT else () for p in params)]
        title = "The two definitions agree."
        lemma = goal.lemma("same", title, params, and_(*bounds, given), show, negative)
        if lemma.seems_true():
            lemma.proved(by_induction, by_generalising)
            goal.search.tried.discard(("twin", own))
            return Rewrite(
                lambda call: call.function is own,
                lambda call: build.call(other, *call.args),
                lambda call: [lemma.use(call.args)],  # noqa: B023
            )
    raise NoProof


def _same_game(goal: Goal, stated: Sequence[Expr], game: Game, name: str) -> tuple[Game, Rewrite]:
    def applies(call: Call) -> bool:
        solved = call.function.name in _SHARED
        return call.function.game is game and solved and _kind(call.function) == name

    def plays_alike(model: Game) -> bool:
        if (game.position, game.misere, game.result) != (
            model.position,
            model.misere,
            model.result,
        ):
            return False
        ours, theirs = (
            goal.search.interpreter.function(g.notions["options"]) for g in (game, model)
        )
        with suppress(Undefined):
            return bool(positions) and all(set(ours(p)) == set(theirs(p)) for p in positions)
        return False

    if is_in_the_library(game):
        raise NoProof
    positions = spread(starts(goal, places(stated, applies)), _COMPARED)
    if not (model := next(filter(plays_alike, goal.search.library.games()), None)):
        raise NoProof
    run, nodes = goal.search.interpreter.function, list(walk.nodes(*stated))
    listed = [
        [run(g.notions[x])(p) for x in ("moves", "options") for p in positions]
        for g in (game, model)
    ]
    has_the_same_moves = listed[0] == listed[1]
    if not has_the_same_moves and splits_heaps(goal, game):  # which has a theory of its own
        raise NoProof
    p = Var(game.position, "position")
    valid = and_(*(notion(g, "valid", p) for g in (model, game)))
    same = op("eq", notion(game, name, p), notion(model, name, p))
    title = "The two games have the same options, and so the same values."
    lemma = goal.lemma("same_game", title, [p], valid, same, [(x,) for x in positions])
    lemma.proved(by_options)

    def term(call: Call) -> Expr:
        if call.function.name == "winning_moves" and not has_the_same_moves:
            return walk.rewrite(with_moves_listed(call), lambda x: term(x) if is_solved(x) else x)
        return notion(model, call.function.name, *call.args)

    def is_solved(node: Expr) -> TypeGuard[Call]:
        return isinstance(node, Call) and applies(node)

    def steps(call: Call) -> Steps:
        if call.function.name != "winning_moves":
            return [lemma.use(call.args)]
        move, games = Var(game.move, "move"), (game, model if has_the_same_moves else game)
        ours, theirs = (notion(g, "play", *call.args, move) for g in games)
        agree = op("eq", notion(game, "losing", ours), notion(model, "losing", theirs))
        found = [each(move, notion(game, "moves", *call.args), [lemma.use([ours]), assert_(agree)])]
        if has_the_same_moves and any(is_op(n, "len") and call in walk.children(n) for n in nodes):
            found.append(
                goal.search.call("outcomes.as_many_winning_moves", game, model, *call.args)
            )
        return found

    return model, Rewrite(applies, term, steps)
