"""A quick look at a claim: how many turns its loops take, and what its positions look like.

Each loop is tried at its two ends only, and conditions are ignored. Nothing here affects a result.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import comb
from typing import TypeAlias

from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import (
    Bind,
    Call,
    Clause,
    Comprehension,
    Expr,
    Filter,
    For,
    Game,
    Let,
    Pattern,
    Prim,
    Quantifier,
    Var,
)
from verify.language.values import Value

Env: TypeAlias = Mapping[Var, Value]
# Gives None for what is undefined or costly.
Evaluate: TypeAlias = Callable[[Expr, Env], Value | None]
_Ends: TypeAlias = tuple[list[Value], int]  # some extreme items of a list, and its length

_ENVS = 16
_VISITS = 1_000
_MANY = 1 << 64
_PLAYS, _PLIES = 6, 12
_MANY_ROOTS = 10_000


@dataclass
class Sample:
    positions: list[Value] = field(default_factory=list)
    roots: int = 0  # about how many the claim asks about
    moves: int = 0  # about how many a position has


class Survey:
    def __init__(self, claim: Claim, fixed: Env, evaluate: Evaluate) -> None:
        self._evaluate, self._visits = evaluate, _VISITS
        self._roots: dict[Game, Sample] = {}
        envs, self.turns = [fixed], 1
        if claim.check is not None and claim.free:
            pattern = claim.free[0] if len(claim.free) == 1 else claim.free
            envs, self.turns = self._clauses([For(pattern, claim.check)], envs, 1)
        cases = self.turns
        self._visit(claim.given, envs, cases)
        self._visit(claim.show, envs, cases)

    def samples(self, also: Iterable[tuple[Game, Value]] = ()) -> dict[Game, Sample]:
        """The positions asked about, and others from a few short plays."""
        for game, position in also:
            self._roots.setdefault(game, Sample()).positions.append(position)
        return {game: self._played(game, sample) for game, sample in self._roots.items()}

    def _played(self, game: Game, asked: Sample) -> Sample:
        p, m = Var(game.position, "p"), Var(game.move, "m")
        valid, moves = build.call(game.valid, p), build.call(game.moves, p)
        play = build.call(game.play, p, m)
        roots = [q for q in sorted(set(asked.positions)) if self._evaluate(valid, {p: q})]
        found, most, seed = list(roots), 0, 1
        # Many roots say enough about the shape, and a play is only wanted for counting moves.
        for turn in range((_PLAYS if asked.roots < _MANY_ROOTS else 2) if roots else 0):
            position = roots[-1 - turn // 2 % len(roots)]
            for _ in range(_PLIES):
                options = self._evaluate(moves, {p: position})
                if not options:
                    break
                most, seed = max(most, len(options)), (seed * 1103515245 + 12345) % (1 << 31)
                move = options[(seed >> 8) % len(options)]
                position = self._evaluate(play, {p: position, m: move})
                if position is None:
                    break
                found.append(position)
        return Sample(found, asked.roots, most // 2)

    def _visit(self, node: Expr, envs: Sequence[Env], turns: int) -> None:
        self._visits -= 1
        if self._visits < 0 or not envs:
            return
        match node:
            case (
                Comprehension(clauses=clauses, element=body)
                | Quantifier(clauses=clauses, body=body)
            ):
                inner, turns = self._clauses(clauses, envs, turns)
                if isinstance(node, Comprehension) or node.universal:  # `any` expects to stop
                    self.turns = max(self.turns, turns)
                self._visit(body, inner, turns)
            case Let(pattern=pattern, value=value, body=body):
                self._visit(body, self._clauses([Bind(pattern, value)], envs, turns)[0], turns)
            case _:
                for child in walk.children(node):
                    self._visit(child, envs, turns)
                if isinstance(node, Call):
                    self._call(node, envs, turns)

    def _call(self, node: Call, envs: Sequence[Env], turns: int) -> None:
        if game := node.function.game:
            sample = self._roots.setdefault(game, Sample())
            sample.positions += self._values(node.args[0], envs)
            sample.roots = max(sample.roots, turns)
        elif node.function.body and not walk.is_recursive(node.function):
            self._visit(node.function.body, self._entered(node, envs), turns)

    def _entered(self, node: Call, envs: Sequence[Env]) -> list[Env]:
        rows = self._values(build.tuple_of(node.args), envs)
        return [dict(zip(node.function.params, row, strict=True)) for row in rows]

    def _values(self, node: Expr, envs: Sequence[Env]) -> list[Value]:
        return [value for env in envs if (value := self._evaluate(node, env)) is not None]

    def _clauses(
        self, clauses: Sequence[Clause], envs: Sequence[Env], turns: int
    ) -> tuple[list[Env], int]:
        envs = list(envs)
        for clause in clauses:
            if isinstance(clause, Filter):
                self._visit(clause.condition, envs, turns)
                continue
            if isinstance(clause, Bind):
                self._visit(clause.value, envs, turns)
                found = [(self._values(clause.value, [env]), 1) for env in envs]
            else:
                self._visit(clause.items, envs, turns)
                found = [self._ends(clause.items, env) for env in envs]
            turns = min(turns * max((length for _, length in found), default=0), _MANY)
            pairs = zip(envs, found, strict=True)
            envs = [_bound(clause.pattern, v, env) for env, (values, _) in pairs for v in values]
            envs = envs if len(envs) <= _ENVS else envs[: _ENVS // 2] + envs[-_ENVS // 2 :]
        return envs, turns

    def _ends(self, node: Expr, env: Env) -> _Ends:
        self._visits -= 1
        match node:
            case _ if self._visits < 0 or build.is_unbounded(node):
                return [], 0
            case Prim(op="range" | "partitions" | "lists"):
                return self._domain(node, env)
            case Comprehension(clauses=clauses, element=element):
                envs, length = self._clauses(clauses, [env], 1)
                return self._values(element, envs), length
            case Call(function=function) if function.game and function.name == "reachable":
                return self._values(node.args[0], [env]), 1
            case Call(function=function) if function.body and not function.game:
                inner = [] if walk.is_recursive(function) else self._entered(node, [env])
                if inner:
                    return self._ends(function.body, inner[0])
        items = self._evaluate(node, env) or ()
        return list(dict.fromkeys([*items[:2], *items[-2:]])), len(items)

    def _domain(self, node: Prim, env: Env) -> _Ends:
        count = self._evaluate(node.args[0], env)
        if node.op == "lists":
            values, choices = self._ends(node.args[1], env)
            if count is None or not 0 <= count <= 64 or not values:
                return [], 0
            low, high = min(values), max(values)
            mixed = ((low, high) * count)[:count]
            return [(low,) * count, mixed, (high,) * count], min(choices, _MANY) ** count
        rest = self._evaluate(build.tuple_of(node.args[1:]), env)
        if count is None or rest is None or rest[-1] == 0:
            return [], 0
        if node.op == "range":
            numbers = range(count, *rest)
            length = (numbers[-1] - count) // numbers.step + 1 if numbers else 0
            return [count, numbers[-1]][:length] if numbers else [], length
        widest = rest[0]
        if not (1 <= count <= 1000 and 1 <= widest <= 1 << 40):
            return [], 0
        return [(1,), (widest,) * count], comb(count + widest, count)


def _bound(pattern: Pattern, value: Value, env: Env) -> Env:
    if isinstance(pattern, Var):
        return {**env, pattern: value}
    for part, item in zip(pattern, value, strict=False):
        env = _bound(part, item, env)
    return env
