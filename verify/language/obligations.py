"""What the kernel asks of an engine, and what the engine answers."""

from collections.abc import Mapping
from dataclasses import field
from typing import TypeAlias

from verify.frozen import frozen, unique
from verify.language.tree import Bind, Expr, Filter, For, Function, Var
from verify.language.values import Value


@unique
class Fact:
    """Something already proved. Unlike a `Filter`, it does not narrow the cases."""

    holds: Expr


@unique
class Split:
    """What is known after a case split. Variables that both branches bind stay in scope."""

    condition: Expr
    then: tuple["Premise", ...]
    otherwise: tuple["Premise", ...]


Premise: TypeAlias = For | Bind | Filter | Fact | Split


@unique
class Promise:
    """A definition returns on `domain`, and there `ensures` holds of its `result`."""

    domain: Expr
    result: Var
    ensures: Expr


Total: TypeAlias = Mapping[Function, Expr | Promise]


@unique
class Obligation:
    """Wherever every premise is defined and true, `goal` is defined and true."""

    premises: tuple[Premise, ...]
    goal: Expr
    # The recursive definitions that may be unfolded, each with a condition on its parameters
    # under which (with its `given`) it is proved to return.
    total: Total = field(default_factory=dict)
    shown: tuple[Var, ...] = ()  # the variables whose values a counter-model should give


@frozen
class Answer:
    valid: bool
    engine: str  # "z3", "sympy", "evaluation"
    note: str = ""  # the laws that were used, or why there is no proof
    queries: tuple[str, ...] = ()  # standalone SMT-LIB, one for each part of the goal
    # Values of `shown` that may break the goal. Only the interpreter can say that they do.
    candidates: tuple[tuple[Value, ...], ...] = ()
    gave_up: bool = False  # it ran out of work, and did not find the goal unsupported by its facts
