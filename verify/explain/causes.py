"""Following a false statement down to the comparisons and calls that make it so."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from verify.engines.evaluate.interpreter import Env, Interpreter
from verify.engines.evaluate.replay import FalseStep, Replayer
from verify.frozen import frozen
from verify.language import build, walk
from verify.language.claims import Assert, Claim, Step
from verify.language.tree import (
    Call,
    Clause,
    Comprehension,
    Expr,
    Filter,
    IfElse,
    Let,
    Pattern,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import BOOL, ListType
from verify.language.values import Value


@frozen
class Cause:
    """A condition, and the truth value that it has."""

    condition: Expr
    env: Env
    truth: bool
    in_definition: bool = False  # so its names are not those of the statement


def causes(cause: Cause, interpreter: Interpreter) -> Iterator[Cause]:
    """The cause, then those that decide it, outermost first. Evaluation may raise."""
    yield cause
    for inner in _deciding(cause, interpreter):
        yield from causes(inner, interpreter)


def false_assertion(
    false: FalseStep, claim: Claim, lemmas: Mapping[str, Claim], env: Env, interpreter: Interpreter
) -> Cause | None:
    """Replay a proof up to a false `assert`, to learn every name's value there."""
    watcher = _Watcher(claim, lemmas, interpreter)
    met = zip(watcher.replay(env).false_steps, watcher.met, strict=True)
    return next((cause for step, cause in met if step == false), None)


class _Watcher(Replayer):
    def __init__(self, claim: Claim, lemmas: Mapping[str, Claim], interpreter: Interpreter) -> None:
        super().__init__(claim, lemmas, interpreter)
        self.met: list[Cause | None] = []  # one for each false step

    def _fail(self, step: Step, path: Any, fact: Expr | None, cause: str) -> list[Any]:
        is_plain = isinstance(step, Assert) and not cause
        self.met.append(Cause(fact, path.env, truth=False) if fact and is_plain else None)
        return super()._fail(step, path, fact, cause)


def _deciding(cause: Cause, interpreter: Interpreter) -> Iterator[Cause]:
    env, truth = cause.env, cause.truth

    def value(expr: Expr) -> Value:
        return interpreter.evaluate(expr, env)

    match cause.condition:
        case Prim(op="not", args=(inner,)):
            yield replace(cause, condition=inner, truth=not truth)
        case Prim(op="and" | "or" as op, args=parts) if truth == (op == "or"):
            yield replace(cause, condition=next(part for part in parts if value(part) == truth))
        case Prim(op="and" | "or", args=parts):
            # Last first: in `not premise or conclusion`, the conclusion is what failed.
            yield from (replace(cause, condition=part) for part in reversed(parts))
        case Prim(op="eq" | "ne", args=sides) if sides[0].type == BOOL:
            yield from (replace(cause, condition=side, truth=value(side)) for side in sides)
        case Prim(op="eq", args=sides) if sides[0].type == ListType(BOOL) and not truth:
            pairs = list(zip(*map(value, sides), strict=False))
            at = next((i for i, (one, other) in enumerate(pairs) if one != other), None)
            for side, items in zip(sides, zip(*pairs, strict=True), strict=False):
                if at is not None and isinstance(side, Comprehension):
                    names = _bindings(side.clauses, env, interpreter, at)
                    yield replace(
                        cause, condition=side.element, env={**env, **names}, truth=items[at]
                    )
        case IfElse(condition=test, then=then, otherwise=otherwise):
            yield replace(cause, condition=then if value(test) else otherwise)
        case Let(pattern=pattern, value=bound, body=body):
            yield replace(cause, condition=body, env={**env, **_bound(pattern, value(bound))})
        case Quantifier(universal=universal, body=body) as quantifier if truth != universal:
            if names := _witness(quantifier, env, interpreter):
                yield replace(cause, condition=body, env={**env, **names})
        case Call(function=function, args=args) if function.body and not function.game:
            if not walk.is_recursive(function):
                names = dict(zip(function.params, map(value, args), strict=True))
                yield Cause(function.body, names, truth, in_definition=True)


def _witness(quantifier: Quantifier, env: Env, interpreter: Interpreter) -> dict[Var, Value]:
    """The first values at which an `all` is false, or an `any` is true."""
    test = build.test("not", quantifier.body) if quantifier.universal else quantifier.body
    return _bindings((*quantifier.clauses, Filter(test)), env, interpreter, 0)


def _bindings(
    clauses: Sequence[Clause], env: Env, interpreter: Interpreter, turn: int
) -> dict[Var, Value]:
    """The values of the names that `clauses` bind, on one turn of their loop."""
    binders = [clause for clause in clauses if not isinstance(clause, Filter)]
    names = [var for binder in binders for var in walk.variables_of(binder.pattern)]
    row = build.tuple_of(names)
    rows = interpreter.stream(Comprehension(ListType(row.type), tuple(clauses), row), env)
    return dict(zip(names, next(islice(rows, turn, None), ()), strict=False))


def _bound(pattern: Pattern, value: Value) -> dict[Var, Value]:
    if isinstance(pattern, Var):
        return {pattern: value}
    parts = map(_bound, pattern, value)
    return {var: item for part in parts for var, item in part.items()}
