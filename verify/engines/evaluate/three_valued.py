"""Ruling out a truth value for a fact that evaluation cannot decide.

`undecided and False` has no known value, but is surely not true: it is false, or undefined.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from verify.language import build, walk
from verify.language.tree import (
    Bind,
    Call,
    Clause,
    Comprehension,
    Expr,
    Filter,
    IfElse,
    Let,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import BOOL, ListType
from verify.language.values import Undecided, Undefined, Value

if TYPE_CHECKING:
    from verify.engines.evaluate.interpreter import Interpreter

_Env = Mapping[Var, Value]


def cannot_be(truth: bool, fact: Expr, env: _Env, run: "Interpreter") -> bool:
    """Whether a look at its parts shows that `fact` is the opposite of `truth`, or undefined."""

    def never(value: bool, part: Expr, inner: _Env = env) -> bool:
        try:
            return bool(run.evaluate(part, inner)) != value
        except Undefined:
            return True
        except Undecided:
            return cannot_be(value, part, inner, run)

    try:
        match fact:
            case Prim(op="not", args=(operand,)):
                return never(not truth, operand)
            case Prim(op="and" | "or", args=parts):
                one_is_enough = truth == (fact.op == "and")
                return (any if one_is_enough else all)(never(truth, part) for part in parts)
            case Prim(op="eq" | "ne", args=(a, b)) if a.type == BOOL:
                alike = truth == (fact.op == "eq")
                return all(never(x, a) or never(x == alike, b) for x in (True, False))
            case IfElse(condition=test, then=then, otherwise=otherwise):
                branches = (True, then), (False, otherwise)
                return all(never(x, test) or never(truth, branch) for x, branch in branches)
            case Quantifier(body=body) if truth == fact.universal:
                return any(never(truth, body, inner) for inner in _scopes(fact, env, run))
            case Quantifier() if build.has_unbounded(fact.clauses):
                return run.nothing_decides(fact, env)
            case Quantifier(body=body) | Let(body=body):
                return all(never(truth, body, inner) for inner in _scopes(fact, env, run))
            case Call(function=f) if f.body and not walk.is_recursive(f):
                values = [run.evaluate(arg, env) for arg in fact.args]
                return never(truth, f.body, dict(zip(f.params, values, strict=True)))
    except Undefined:
        return True
    except Undecided:
        pass
    return False


def _scopes(node: Quantifier | Let, env: _Env, run: "Interpreter") -> Iterator[_Env]:
    """The variables at each evaluation of its body; over an unbounded domain, at some."""
    variables, rows = _rows(node)
    return ({**env, **dict(zip(variables, row, strict=True))} for row in run.stream(rows, env))


@lru_cache(maxsize=256)  # the interpreter compiles each new tree
def _rows(node: Quantifier | Let) -> tuple[list[Var], Expr]:
    clauses: tuple[Clause, ...]
    clauses = node.clauses if isinstance(node, Quantifier) else (Bind(node.pattern, node.value),)
    patterns = tuple(clause.pattern for clause in clauses if not isinstance(clause, Filter))
    row = build.tuple_of(variables := walk.variables_of(patterns))
    return variables, Comprehension(ListType(row.type), clauses, row)
