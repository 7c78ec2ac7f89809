"""What the text of a definition shows: which names it reads and changes, and where it jumps."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from verify.language.checking.scope import Builtin, Scope
from verify.language.lowering.targets import names_in

# fmt: off
MUTATORS = frozenset({
    "append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse", "add", "discard",
    "update", "difference_update", "intersection_update", "setdefault", "subtract",
})
# fmt: on
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Loop = ast.For | ast.While
_WHOLE_READERS = ("set", "frozenset", "list", "tuple", "sorted", "sum", "min", "max")


def parameters(node: ast.FunctionDef | ast.Lambda) -> list[ast.arg]:
    spec = node.args
    return [
        *spec.posonlyargs,
        *spec.args,
        *([spec.vararg] if spec.vararg else []),
        *spec.kwonlyargs,
    ]


def defaults(node: ast.FunctionDef | ast.Lambda) -> dict[str, ast.expr]:
    spec = node.args
    last = zip([*spec.posonlyargs, *spec.args][::-1], spec.defaults[::-1], strict=False)
    named = zip(spec.kwonlyargs, spec.kw_defaults, strict=True)
    return {arg.arg: default for arg, default in (*last, *named) if default}


def statements(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """All of them, but for those of a nested `def`."""
    pending = list(body)[::-1]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, ast.If | Loop):
            pending += (node.body + node.orelse)[::-1]


def bound_names(body: Iterable[ast.stmt]) -> set[str]:
    return {name for node in statements(body) for name in _bound_by(node)}


def surely_bound(body: Iterable[ast.stmt]) -> set[str]:
    names: set[str] = set()
    for node in body:
        if isinstance(node, ast.If):
            names |= surely_bound(node.body) & surely_bound(node.orelse)
        elif not isinstance(node, Loop):
            names.update(_bound_by(node))
    return names


def changed_names(body: Iterable[ast.stmt]) -> set[str]:
    """Those that are assigned, and those whose list, set or dict may be changed."""
    names = set()
    for node in statements(body):
        names.update(_bound_by(node))
        for part in () if isinstance(node, ast.If | Loop | ast.FunctionDef) else ast.walk(node):
            stores = isinstance(part, ast.Subscript) and not isinstance(part.ctx, ast.Load)
            if stores or (isinstance(part, ast.Attribute) and part.attr in MUTATORS):
                names.add(root_of(part))
    return names - {""}


def root_of(place: ast.AST) -> str:
    """The `grid` of `grid[i][j]`."""
    while isinstance(place, ast.Subscript | ast.Attribute | ast.Call):
        place = place.func if isinstance(place, ast.Call) else place.value
    return place.id if isinstance(place, ast.Name) else ""


def _bound_by(node: ast.stmt) -> list[str]:
    match node:
        case ast.Assign(targets=targets):
            return [name for target in targets for name in names_in(target)]
        case ast.AnnAssign() | ast.AugAssign() | ast.For():
            return names_in(node.target)
        case ast.FunctionDef(name=name):
            return [name]
    return []


def mentions(nodes: Iterable[ast.AST], name: str) -> int:
    return sum(isinstance(n, ast.Name) and n.id == name for node in nodes for n in ast.walk(node))


def read_names(node: ast.AST) -> set[str]:
    """Those of the enclosing definition that it may read."""
    match node:
        case ast.Name(id=name, ctx=ctx):
            return set() if isinstance(ctx, ast.Store) else {name}
        case ast.AugAssign(target=ast.Name(id=name), value=value):
            return {name} | read_names(value)
    found = set().union(*map(read_names, ast.iter_child_nodes(node)))
    if isinstance(node, COMPREHENSIONS):
        own = {name for each in node.generators for name in names_in(each.target)}
        return found - own | read_names(node.generators[0].iter)
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        own = {arg.arg for arg in parameters(node)}
        own |= bound_names(node.body) if isinstance(node, ast.FunctionDef) else set()
        return (found - own).union(*map(read_names, defaults(node).values()))
    return found


def jumps(body: Iterable[ast.stmt]) -> list[ast.stmt]:
    """Each `return`, and each `break` and `continue` that belongs to an enclosing loop."""
    found: list[ast.stmt] = []
    for node in body:
        if isinstance(node, ast.Return | ast.Break | ast.Continue):
            found.append(node)
        elif isinstance(node, ast.If):
            found += jumps(node.body + node.orelse)
        elif isinstance(node, Loop):
            found += [jump for jump in jumps(node.body) if isinstance(jump, ast.Return)]
            found += jumps(node.orelse)
    return found


def reads_whole(node: ast.FunctionDef, name: str, scope: Scope) -> bool:
    """Whether a definition starts by reading a parameter to its end, and never reads it again."""
    first, *rest = node.body[ast.get_docstring(node) is not None :] or [ast.Pass()]
    match first:
        case ast.Assign(value=call) | ast.Return(value=call):
            pass
        case _:
            return False
    match call:
        case ast.Call(func=ast.Name(id=reader), args=[ast.Name(id=read)], keywords=[]):
            own = bound_names(node.body) | {arg.arg for arg in parameters(node)}
            built_in = reader in set(_WHOLE_READERS) - own
            once = name in _bound_by(first) or not mentions(rest, name)
            return (
                read == name and once and built_in and scope.resolve(call.func) == Builtin(reader)
            )
    return False


@dataclass
class Liveness:
    """The names whose values may still be read: after a statement, and at each turn of a loop."""

    after: dict[ast.stmt, set[str]] = field(default_factory=dict)
    turn: dict[ast.stmt, set[str]] = field(default_factory=dict)

    def before(
        self, body: Sequence[ast.stmt], live: set[str], exits: tuple[set[str], set[str]], keep: bool
    ) -> set[str]:
        """`exits` are the names that are live after a `break`, and after a `continue`."""
        for node in reversed(body):
            if keep:
                self.after[node] = live
            match node:
                case ast.Return():
                    live = read_names(node)
                case ast.Break() | ast.Continue():
                    live = exits[isinstance(node, ast.Continue)]
                case ast.If():
                    branches = [self.before(b, live, exits, keep) for b in (node.body, node.orelse)]
                    live = read_names(node.test).union(*branches)
                case ast.For() | ast.While():
                    live = self._before_loop(node, live, exits, keep)
                case _:
                    live = live.difference(_bound_by(node)) | read_names(node)
        return live

    def _before_loop(
        self, node: Loop, live: set[str], exits: tuple[set[str], set[str]], keep: bool
    ) -> set[str]:
        turn = self.before(node.body, set(), (live, set()), keep=False).difference(_bound_by(node))
        turn |= self.before(node.orelse, live, exits, keep)
        turn |= read_names(node.test) if isinstance(node, ast.While) else set()
        if keep:
            self.turn[node] = turn
            self.before(node.body, turn, (live, turn), keep)
        return turn | read_names(node.iter) if isinstance(node, ast.For) else turn


def liveness(body: Sequence[ast.stmt]) -> Liveness:
    found = Liveness()
    found.before(body, set(), (set(), set()), keep=True)
    return found
