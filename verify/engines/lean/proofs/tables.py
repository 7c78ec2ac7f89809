"""Proof by evaluation: Lean's kernel computes the statement, looking games up in tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.meter import Meter
from verify.engines.lean.statements.declarations import Declarations
from verify.engines.lean.statements.definedness import RULES, is_solved
from verify.engines.lean.statements.syntax import Unsupported, type_of
from verify.frozen import frozen
from verify.language import build, walk
from verify.language.tree import Comprehension, Expr, Function, Game, Let, Quantifier, Var
from verify.language.types import BOOL, INT, ListType, TupleType, Type
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined, Value

MOST_MOVES = 30_000  # that Lean is asked to play, for one claim
_MOST_CALLS = 100_000  # of recursive definitions
_STEPS = 3_000_000  # of the interpreter
_TOO_LARGE = "it is too large a search for Lean's kernel"
_PER_DECLARATION = 60  # entries

_Sought: TypeAlias = tuple[Game, str]  # and the name of a rule


@frozen
class _Entry:
    value: Value
    rank: int
    move: int | None


class Evaluation(Interpreter):
    """Notes the positions at which Lean will ask for a notion, and then makes their tables."""

    def __init__(self) -> None:
        super().__init__(Meter(_STEPS))
        self._asked: dict[_Sought, dict[Value, Value]] = {}
        self._eager: dict[Function, Function] = {}
        self._moves_left = MOST_MOVES
        self._calls = 0
        self._calls_under: dict[tuple[Function, tuple[Value, ...]], int] = {}

    def holds(self, fact: Expr) -> bool:
        try:
            return bool(self.evaluate(_eager(fact)))
        except OutOfBudget:
            raise Unsupported(_TOO_LARGE) from None
        except (Undefined, Undecided, BrokenGame):
            return False

    def function(self, function: Function) -> Callable[..., Value]:
        if function.game and is_solved(function):
            asked = self._asked.setdefault((function.game, RULES[function.name]), {})
            solve = super().function(function) if function.name != "value" else None
            run = solve or self.solver(function.game).value
            return lambda position: run(asked.setdefault(position, position))
        if walk.is_recursive(function):
            return self._counted(function, super().function(function))
        if function not in self._eager:
            self._eager[function] = replace(function, body=_eager(function.body), game=None)
        return super().function(self._eager[function])

    def _counted(self, function: Function, run: Callable[..., Value]) -> Callable[..., Value]:
        """The interpreter remembers each result. Lean makes every call again."""

        def call(*args: Value) -> Value:
            before, value = self._calls, run(*args)
            calls = self._calls_under.setdefault((function, args), self._calls - before + 1)
            self._calls = before + calls
            if self._calls > _MOST_CALLS:
                raise Unsupported(_TOO_LARGE)
            return value

        return call

    def proof(self, name: str, roots: object, written: Declarations) -> tuple[list[str], str]:
        """The declarations that it needs, and the tactic."""
        declarations, rewrites = [], []
        for i, ((game, rule), positions) in enumerate(list(self._asked.items())):
            if not positions:
                continue
            try:
                entries = self._solve(game, rule, list(positions))
            except OutOfBudget:
                raise Unsupported(_TOO_LARGE) from None
            except (Undefined, Undecided, BrokenGame) as error:
                raise Unsupported(f"on a move that evaluation did not need, {error}") from None
            table, lean = f"{name}.table_{i}", written.names.of(game)
            value = ListType(game.position) if rule == RULES["reachable"] else INT
            declarations += _table(table, entries, game.position, value, f"{lean} {lean}.{rule}")
            rewrites += [
                f"try rw [Py.Table.{eq} {table}.checked]" for eq in ("find_eq", "solved_eq")
            ]
        notions = [f"Py.Game.{notion}" for notion in RULES]
        unfolded = ", ".join([*_leading_to_games(roots, written), *notions])
        expose = [f"expose [{unfolded}]"] * bool(rewrites)
        return declarations, "; ".join(
            f"({step})" for step in [*expose, *rewrites, "decide +kernel"]
        )

    def _solve(self, game: Game, rule: str, roots: Sequence[Value]) -> dict[Value, _Entry]:
        """All that the values at `roots` rest on. A won position needs only one of its moves."""
        solver = self.solver(game)
        value_of = solver.notion(rule.removesuffix("Rule")) or solver.value
        play, entries = self.function(game.play), dict[Value, _Entry]()
        pending: list[tuple[Value, _Entry | None]] = [(root, None) for root in roots]
        while pending:
            position, made = pending.pop()
            if position in entries:
                continue
            if made:
                entries[position] = replace(made, rank=len(entries))
                continue
            value, move = value_of(position), None
            options = [play(position, m) for m in solver.moves(position)]
            if rule == RULES["value"] and value == 1 and options:
                known = (
                    i for i, q in enumerate(options) if q in entries and entries[q].value == -1
                )
                first = next(i for i, q in enumerate(options) if value_of(q) == -1)
                move = next(known, first)
                options = [options[move]]
            self._moves_left -= 2 + len(options) + (len(value) if isinstance(value, tuple) else 0)
            if self._moves_left < 0:
                raise Unsupported(_TOO_LARGE)
            pending += [(position, _Entry(value, 0, move)), *((q, None) for q in options)]
        return entries


def _eager(root: Expr | None) -> Expr:
    """Lean is told that `any` and `all` are defined on every item, so it looks at all of them."""

    def whole(node: Expr) -> Expr:
        if not isinstance(node, Quantifier) or build.has_unbounded(node.clauses):
            return node
        items, item = Var(ListType(BOOL), "items"), build.literal(not node.universal, BOOL)
        found = build.test("in", item, items)
        decided = build.test("not", found) if node.universal else found
        return Let(BOOL, items, Comprehension(items.type, node.clauses, node.body), decided)

    if root is None:
        raise Undecided("a function has no definition")
    return walk.rewrite(root, whole)


def _leading_to_games(roots: object, written: Declarations) -> Iterable[str]:
    for function in walk.functions(roots):
        calls = walk.functions(function.given, function.body)
        if not is_solved(function) and any(map(is_solved, calls)):
            name = written.names.of(function)
            yield name
            if written.sufficient.is_partial(function):
                yield f"{name}.defined"
            if walk.is_recursive(function):
                yield from (f"{name}.step", f"{name}.definedStep")


def _table(
    name: str, entries: Mapping[Value, _Entry], position: Type, value: Type, rule: str
) -> list[str]:
    """A balanced tree, declared and checked in pieces, since each takes memory until it is done."""
    keyed = sorted((_key(p, position, 0), p) for p in entries)
    head, pieces = f"Py.Table {type_of(position)} {type_of(value)}", list[str]()

    checks: list[str] = []

    def tree(low: int, high: int, inline: bool) -> str:
        if low == high:
            return ".leaf"
        middle, small = (low + high) // 2, high - low <= _PER_DECLARATION
        key, p = keyed[middle]
        entry, left, right = entries[p], tree(low, middle, small), tree(middle + 1, high, small)
        move = ".none" if entry.move is None else f"(.some (nat_lit {entry.move}))"
        fields = f"{_raw(p, position)} {_raw(entry.value, value)} (nat_lit {entry.rank}) {move}"
        node = f"(.node {left} (nat_lit {key}) (.mk {fields}) {right})"
        if inline:
            return node
        piece, proof = f"{name}_{len(pieces)}", "by decide +kernel"
        if not small:
            proof = f"Py.Table.all_node ({proof}) {left}.checked {right}.checked"
        pieces.append(f"noncomputable def {piece} : {head} :=\n  {node}")
        fact = f"{piece}.all (Py.Table.follows {rule} {name}) = true"
        checks.append(f"theorem {piece}.checked : {fact} :=\n  {proof}")
        return piece

    root = tree(0, len(keyed), inline=False)
    whole = f"theorem {name}.checked : {name}.checks {rule} = true := {root}.checked"
    return [*pieces, f"noncomputable def {name} : {head} := {root}", *checks, whole]


def _raw(value: Value, type_: Type) -> str:
    """With constructors, which take neither Lean's elaborator nor its kernel any work."""
    if isinstance(type_, TupleType):
        items = list(map(_raw, value, type_.items))
        return f"({', '.join(items)})"
    if isinstance(type_, ListType):
        return f"[{', '.join(_raw(item, type_.element) for item in value)}]"
    if type_ == BOOL:
        return str(value).lower()
    return f"(Int.ofNat (nat_lit {value}))" if value >= 0 else f"(Int.negSucc (nat_lit {~value}))"


def _key(value: Value, type_: Type, seed: int) -> int:
    """As `Py.key` in `Tables.lean`."""
    if isinstance(type_, TupleType):
        for item, item_type in reversed(list(zip(value, type_.items, strict=True))):
            seed = _key(item, item_type, seed)
        return seed
    if isinstance(type_, ListType):
        seed = _mix(1, seed)
        for item in reversed(value):
            seed = _key(item, type_.element, seed)
        return seed
    return _mix(int(value) if type_ == BOOL else 2 * value if value >= 0 else 2 * ~value + 1, seed)


def _mix(digit: int, seed: int) -> int:
    return (seed * 1000003 + digit) % (2**61 - 1)
