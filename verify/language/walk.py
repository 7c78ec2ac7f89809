"""Reading trees: children, variables, the definitions reached, and rewriting."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from itertools import chain
from typing import Any, TypeVar

from verify.language.claims import Cases, Claim, Each, Inline, Instance, Name, Pick, Step, Use
from verify.language.tree import (
    Bind,
    Call,
    Comprehension,
    Expr,
    Filter,
    For,
    Function,
    Game,
    Let,
    Pattern,
    Quantifier,
    Var,
)

Node = TypeVar("Node")
_NODES = (Expr, For, Bind, Filter, Step, Instance)
_CHILDREN: dict[type, list[str]] = {}


def _child_fields(node: Any) -> list[str]:
    if type(node) not in _CHILDREN:
        skipped = ("type", "span", "pattern", "params")
        _CHILDREN[type(node)] = [f.name for f in fields(node) if f.name not in skipped]
    return _CHILDREN[type(node)]


def nodes(*roots: object) -> Iterator[Any]:
    """Every expression, clause and step under `roots`, parents first. Calls are not entered."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            pending.extend(reversed(node))
        elif isinstance(node, _NODES):
            yield node
            for name in reversed(_child_fields(node)):
                pending.append(getattr(node, name))


def children(node: Expr) -> list[Expr]:
    """The expressions directly under one, leaving out those in clauses."""
    parts = [getattr(node, name) for name in _child_fields(node)]
    flat = [item for part in parts for item in (part if isinstance(part, tuple) else [part])]
    return [item for item in flat if isinstance(item, Expr)]


def rewrite(node: Node, change: Callable[[Expr], Expr]) -> Node:
    """A copy with `change` applied to every expression, children first."""
    result: Any = node
    if isinstance(node, tuple):
        result = tuple(rewrite(item, change) for item in node)
    elif isinstance(node, _NODES) and not isinstance(node, Var):
        parts = {name: rewrite(getattr(node, name), change) for name in _child_fields(node)}
        result = replace(node, **parts)
    return change(result) if isinstance(result, Expr) else result  # type: ignore[return-value]


def substitute(root: Node, values: Mapping[Var, Expr]) -> Node:
    """With values for variables that nothing in it binds. What is unchanged or shared stays so."""
    done: dict[Any, Any] = dict(values)

    def visit(node: Any) -> Any:
        if isinstance(node, tuple):
            items = tuple(map(visit, node))
            return node if all(new is old for new, old in zip(items, node, strict=True)) else items
        if not isinstance(node, _NODES):
            return node
        if node not in done:
            parts = {name: visit(getattr(node, name)) for name in _child_fields(node)}
            changed = {name: new for name, new in parts.items() if new is not getattr(node, name)}
            done[node] = replace(node, **changed) if changed else node
        return done[node]

    return visit(root)  # type: ignore[no-any-return]


def variables_of(pattern: Pattern) -> list[Var]:
    return [pattern] if isinstance(pattern, Var) else [v for p in pattern for v in variables_of(p)]


def free_variables(expr: Expr) -> list[Var]:
    """In order of first use."""
    found: dict[Var, None] = {}

    def visit(node: object, bound: frozenset[Var]) -> None:
        if isinstance(node, Var):
            if node not in bound:
                found[node] = None
        elif isinstance(node, Let):
            visit(node.value, bound)
            visit(node.body, bound.union(variables_of(node.pattern)))
        elif isinstance(node, Comprehension | Quantifier):
            for clause in node.clauses:
                visit(clause, bound)
                if not isinstance(clause, Filter):
                    bound = bound.union(variables_of(clause.pattern))
            visit(node.body if isinstance(node, Quantifier) else node.element, bound)
        elif isinstance(node, tuple):
            for item in node:
                visit(item, bound)
        elif isinstance(node, _NODES):
            for name in _child_fields(node):
                visit(getattr(node, name), bound)

    visit(expr, frozenset())
    return list(found)


def all_steps(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if isinstance(step, Cases):
            yield from all_steps(step.then + step.otherwise)
        elif isinstance(step, Each | Inline):
            yield from all_steps(step.body)


def lemmas_of(claim: Claim) -> list[str]:
    called = (step.claim for step in all_steps(claim.proof) if isinstance(step, Use))
    return [id_ for id_ in dict.fromkeys(called) if id_ != claim.id]


def names_bound(steps: Iterable[Step]) -> list[Var]:
    """The variables that are still in scope after `steps`."""
    found: list[Var] = []
    for step in steps:
        if isinstance(step, Name | Pick):
            found += variables_of(step.pattern)
        elif isinstance(step, Cases):
            otherwise = names_bound(step.otherwise)
            found += [var for var in names_bound(step.then) if var in otherwise]
    return found


def parts_of(claim: Claim) -> tuple[object, ...]:
    """The statement and the proof; `check` is not among them."""
    return claim.given, claim.show, claim.measure, claim.proof


def callees(*roots: object) -> list[Function]:
    return list(dict.fromkeys(node.function for node in nodes(*roots) if isinstance(node, Call)))


def called_by(function: Function) -> list[Function]:
    return callees(function.given, function.measure, function.body)


def functions(*roots: object, prepare: Callable[[Function], None] | None = None) -> list[Function]:
    """Every definition that `roots` can reach. `prepare` sees each before it is entered."""
    found = callees(*roots)
    seen = set(found)
    for function in found:
        if prepare:
            prepare(function)
        new = [callee for callee in called_by(function) if callee not in seen]
        seen.update(new)
        found += new
    return found


def is_opaque(*roots: object) -> bool:
    """Whether they speak of any function or any game, of which evaluation knows only examples."""
    return any(function.opaque for function in functions(*roots))


def games(*roots: object) -> list[Game]:
    return list(dict.fromkeys(f.game for f in functions(*roots) if f.game))


def cycle_of(function: Function) -> list[Function]:
    """The definitions that call `function` and that it calls; empty if it is not recursive."""
    if not is_recursive(function):
        return []
    found: list[Function] = []
    unseen = set(function.cycle or ())
    for caller in chain([function], found):
        new = [callee for callee in called_by(caller) if callee in unseen]
        unseen.difference_update(new)
        found += new
    return found


def is_recursive(function: Function) -> bool:
    if function.cycle is None:
        _mark_cycles(function)
    return bool(function.cycle)


def _mark_cycles(root: Function) -> None:
    """Tarjan's strongly connected components, on an explicit stack."""
    opened, place, low = [root], {root: 0}, {root: 0}
    path = [(root, iter(called_by(root)))]
    while path:
        function, pending = path[-1]
        callee = next((f for f in pending if f.cycle is None), None)
        if callee is None:
            path.pop()
            if low[function] == place[function]:
                members = opened[place[function] :]
                del opened[place[function] :]
                cycle = frozenset(members if members[1:] or function in called_by(function) else ())
                for member in members:
                    member.cycle = cycle
            else:
                low[path[-1][0]] = min(low[path[-1][0]], low[function])
        elif callee in place:
            low[function] = min(low[function], place[callee])
        else:
            place[callee] = low[callee] = len(opened)
            opened.append(callee)
            path.append((callee, iter(called_by(callee))))
