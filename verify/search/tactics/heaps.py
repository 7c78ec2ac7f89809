"""A game in which a move splits one heap: its value is the xor of the values of the heaps.

The splits are read off the loops of the game's `moves`, and the library does the rest.
"""

from collections.abc import Iterator
from functools import cached_property

from verify.language import build, walk
from verify.language.tree import (
    TRUE,
    Call,
    Comprehension,
    Display,
    Expr,
    Filter,
    For,
    Game,
    IfElse,
    Prim,
    Var,
)
from verify.language.types import INT, ListType
from verify.search import guessing
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.keys import key
from verify.search.positions import notion, solved_calls
from verify.search.steps import Steps, assert_, each, pick, written
from verify.search.terms import (
    at,
    bind,
    listing,
    op,
    opened,
    or_,
    range_,
    recursive_calls,
    substitute,
    variables,
)

_HEAPS = ListType(INT)
_SIZES = range(1, 13)
_FEW = 3  # heaps of a position that is written out
_WORDS = "a move splits one heap, so the value is the xor of the values of the heaps"


def splits_heaps(goal: Goal, game: Game) -> bool:
    if game.position != _HEAPS or game.misere or game.result:
        return False
    valid, options = (
        goal.search.interpreter.function(game.notions[x]) for x in ("valid", "options")
    )
    left = [[*filter(None, q)] for n in _SIZES if valid((n,)) for q in options((n,))]
    return max(map(len, left), default=0) == 2


def by_heaps(goal: Goal) -> Iterator[Draft]:
    calls = solved_calls(goal.show)
    games = [game for game in dict.fromkeys(call.function.game for call in calls) if game]
    if len(games) != 1 or not splits_heaps(goal, games[0]):
        return
    for node in walk.nodes(goal.show):
        match node:
            case Comprehension(clauses=(For(Var() as n, position),), element=label):
                if position.type == node.type == _HEAPS and variables(label) == {n}:
                    steps = _Heaps(goal, games[0]).labelled(position, n, label)
                    yield Draft(steps, _WORDS, is_long=True)
                    return
    positions = [call.args[0] for call in calls]
    if all(isinstance(p, Display) and len(p.items) <= _FEW for p in positions):
        heaps = _Heaps(goal, games[0])
        yield Draft(
            [step for p in positions for step in heaps.written_out(p)], _WORDS, is_long=True
        )


class _Heaps:
    def __init__(self, goal: Goal, game: Game) -> None:
        self.goal, self.game, self.search = goal, game, goal.search
        p, i, n, a, b = Var(_HEAPS, "heaps"), *(Var(INT, name) for name in "inab")
        moves = _moves_on_one_heap(game, p, i, n)
        loops = walk.variables_of(tuple(c.pattern for c in moves.clauses if isinstance(c, For)))
        if any(var.type != INT for var in loops):
            raise NoProof
        chosen, alone = build.tuple_of(loops), Display(_HEAPS, (n,))
        left = build.tuple_of([chosen, notion(game, "play", p, moves.element)])
        plays = substitute(listing(left, *moves.clauses), {p: alone, i: build.integer(0)})
        run, self._n = self.search.interpreter.evaluate, n
        self._envs = [
            ({n: size, **dict(zip(loops, values, strict=True))}, (*filter(None, q), 0, 0)[:2])
            for size in _SIZES
            for values, q in run(plays, {n: size})
        ]
        first = guessing.affine(self._envs)
        rest = [(env, [sum(pair) - run(first, env)]) for env, pair in self._envs]
        pieces = build.tuple_of([first, guessing.affine(rest)])
        split = [
            ({n: env[n], **dict(zip((a, b), run(pieces, env), strict=True))}, env)
            for env, _ in self._envs
        ]
        inverse = build.tuple_of(
            [guessing.affine([(known, [env[var]]) for known, env in split]) for var in loops]
        )
        move = substitute(moves.element, bind(tuple(loops), inverse))
        self.splits = self.search.define("splits", [n], listing(pieces, *moves.clauses))
        self._move_of = self.search.define("move", [p, i, n, a, b], move)

    def labelled(self, position: Expr, n: Var, label: Expr) -> Steps:
        """For a goal that has its own name for the value of one heap."""
        steps = (
            self.written_out(Display(_HEAPS, (n,))) if solved_calls(label) else self._mex(n, label)
        )
        agree = written(f"assert {self._value('{}')} == {{}}", n, label)
        size = self.search.names.local("size")
        values = f"[{self._value(size)} for {size} in {{}}]"
        lists = written(f"assert {values} == {{}}", position, listing(label, For(n, position)))
        return [each(n, position, [*steps, agree]), lists, self._adds.use([position])]

    def written_out(self, position: Expr) -> Steps:
        sizes, call = walk.children(position), self.search.call
        values = [*(self._value("{}") for _ in sizes), *["0"] * _FEW][:_FEW]
        few = written(f"{self._named('bits.xor_all_of_few')}({', '.join(values)})", *sizes)
        steps = [call("heap_values.heap_value_is_natural", self.splits, n) for n in sizes]
        steps += self._mirrored(*sizes) if len(sizes) == 1 else []
        is_lost = call("grundy.grundy_zero_loses", self.game, position)
        return [*steps, self._adds.use([position]), few, is_lost]

    def _mirrored(self, size: Expr) -> Steps:
        """A heap that can always be split into two equal ones is won."""
        halves = {(env[self._n], x) for env, (x, y) in self._envs if x == y}
        takes = [k for k in _SIZES if all((n, (n - k) // 2) in halves for n in _SIZES if n >= k)]
        if not takes:
            return []
        half, call = op("floordiv", op("sub", size, takes[0]), 2), self.search.call
        return [
            call("heap_values.heap_value_is_natural", self.splits, half),
            call("heap_values.split_changes_value", self.splits, size, half, half),
        ]

    def _mex(self, n: Var, label: Expr) -> Steps:
        """The author's recurrence is that of the mex over the splits."""
        search, v, m = self.search, Var(INT, "value"), Var(INT, "smaller")
        calls = recursive_calls(label)
        if any(
            search.judge.domain(c.function) is not TRUE or c.function.given is not TRUE
            for c in calls
        ):
            label = IfElse(INT, op("ge", n, 0), label, build.integer(0))
        f, a, b = search.define("value", [n], label), *map(search.names.local, "ab")
        loop = f"for {a}, {b} in {self._named('heap_values.splits_of')}({self.splits}, {{}})"
        is_mex = f"{self._named('heap_values.is_mex_of_splits')}({self.splits}, {f}, {{}})"
        lemma = self.goal.lemma("mex", "The recurrence is a mex.", [n], op("ge", n, 0), is_mex)
        (size,), worth = lemma.params, f"{f}({a}) ^ {f}({b})"
        reached = written(f"assert any({worth} == {{}} {loop})", v, size)
        hints: Steps = []
        for loops, x, y in _pairs_in(substitute(label, {n: size})):
            among = f"in {self._named('heap_values.splits_of')}({self.splits}, {{2}})"
            is_split = written(
                f"assert ({{0}}, {{1}}) {among} or ({{1}}, {{0}}) {among}", x, y, size
            )
            # The solver tries the mex at the numbers that a goal compares it with.
            is_there = or_(op("eq", substitute(label, {n: size}), v), op("in", v, loops))
            chosen = pick(*loops.clauses, Filter(op("eq", loops.element, v)))
            hints = [assert_(is_there), chosen, is_split]
        proof = [
            each(v, range_(0, substitute(label, {n: size})), [*hints, reached]),
            assert_(op("ge", substitute(label, {n: size}), 0)),
            written(f"assert all({worth} != {f}({{}}) {loop})", size, size),
        ]
        lemma.postponed(proof)
        below = each(
            m, range_(0, op("add", n, 1)), [lemma.use([m]), written(f"assert {is_mex}", m)]
        )
        return [below, search.call("heap_values.heap_value_is_determined", self.splits, f, n)]

    @cached_property
    def _adds(self) -> Goal:
        p, size = Var(_HEAPS, "heaps"), self.search.names.local("size")
        values = f"[{self._value(size)} for {size} in {{0}}]"
        total = f"{self._named('bits.xor_all')}({values})"
        show = f"{self.search.names.of(self.game)}.grundy({{0}}) == {total}"
        title, valid = "The heaps are independent.", notion(self.game, "valid", p)
        lemma = self.goal.lemma("adds", title, [p], valid, show)
        how = self.game, self.splits, self._move_of, lemma.params[0]
        return lemma.postponed([self.search.call("heaps.split_heaps", *how)])

    def _value(self, size: str) -> str:
        return f"{self._named('heap_values.heap_value')}({self.splits}, {size})"

    def _named(self, name: str) -> str:
        return self.search.names.in_library(name)


def _pairs_in(label: Expr) -> list[tuple[Comprehension, Expr, Expr]]:
    """The one list of a recurrence whose items are `f(x) ^ f(y)`, if it has just one."""
    body = [at(c.function.params, c.args, c.function.body or c) for c in recursive_calls(label)]
    match [node for node in walk.nodes(*body) if isinstance(node, Comprehension)]:
        case [Comprehension(element=Prim(op="xor", args=(Call(args=(x,)), Call(args=(y,))))) as it]:
            return [(it, x, y)]
    return []


def _moves_on_one_heap(game: Game, p: Var, i: Var, n: Var) -> Comprehension:
    """The moves on heap `i` of `p`. Its loops speak only of `n`, the size of that heap."""
    match opened(build.call(game.moves, p)):
        case Comprehension(clauses=(For(pattern, Prim(op=name)), *rest), element=move):
            place = build.tuple_of([i, n]) if name == "enumerate" else i
            if name in ("range", "enumerate") and rest:
                inner = substitute(listing(move, *rest), bind(pattern, place))
                heap = key(Prim(INT, "index", (p, i)))
                found = walk.rewrite(inner, lambda x: n if key(x) == heap else x)
                if isinstance(found, Comprehension) and variables(listing(n, *found.clauses)) == {
                    n
                }:
                    return found
    raise NoProof
