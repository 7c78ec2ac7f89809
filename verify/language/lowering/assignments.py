"""Assignments, and changes to a list, set or dict, which rebind the name that owns it."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import replace

from verify.language import build
from verify.language.checking import annotations, expressions
from verify.language.checking.coercion import coerce, storable
from verify.language.checking.scope import Closure, Scope
from verify.language.lowering import closures, containers, flow, mutators, ownership, targets
from verify.language.lowering.operands import site_of
from verify.language.tree import Bind, Expr, Var
from verify.language.types import DICTS, ITERATORS, Type, kind_of

_MUTABLE = ("list", "set", *DICTS)


class Statement:
    """One that does not branch. It leaves its `binds`, and the `scope` after them."""

    def __init__(self, node: ast.stmt, scope: Scope, live: set[str]) -> None:
        self.node, self.scope, self.span = node, scope, scope.span(node)
        self.binds: list[Bind] = []
        self._live = set() if isinstance(node, ast.Return) else live - flow.bound_names([node])
        for call in _pops(getattr(node, "value", None), scope):
            self._pop(call)

    def assign(self, node: ast.Assign | ast.AnnAssign) -> None:
        wanted = node.targets if isinstance(node, ast.Assign) else [node.target]
        if node.value is None:
            raise self.scope.error(node, "this name needs a value")
        if isinstance(wanted[0], ast.Name) and not wanted[1:]:
            if function := closures.closure(node.value, self.scope):
                self.define(wanted[0].id, function)
                return
            made = expressions.value(node.value, self.scope)
        elif len(wanted) > 1 or isinstance(wanted[0], ast.Subscript):
            made = expressions.value(node.value, self.scope)
        else:
            made = expressions.iterable(node.value, self.scope)  # unpacking reads it to its end
        if isinstance(node, ast.AnnAssign) and _says_type(node.annotation, self.scope):
            type_ = annotations.annotation(node.annotation, self.scope)
            made = coerce(made, type_, self.scope.span(node.value), "the value")
        depths = self._depths(wanted[0], node.value)
        self.keep(node.value)
        if wanted[1:]:
            made, depths = self._named(made), {}
        for target in wanted:
            self._store(target, made, depths)

    def augment(self, node: ast.AugAssign) -> None:
        old = expressions.value(node.target, self.scope)
        given = expressions.iterable(node.value, self.scope)
        if kind_of(old.type) == "optional" and ownership.height(old.type):
            raise self.scope.error(node, f"{old.type} cannot be changed in place")
        if kind_of(old.type) not in _MUTABLE:
            given = storable(given, self.scope.span(node.value))
            new = containers.binary(node.op, old, given, self.span, self.scope)
            self.keep(node.value)
            self._store(node.target, new, {})
            return
        self._refuse_late_read(node.target, node.value)
        repeated = isinstance(node.op, ast.Mult)
        added = 0 if repeated else max(ownership.depth(node.value, self.scope) - 1, 0)
        self.keep(node.value, level=1)
        new = mutators.augmented(node.op, old, given, self.span, self.scope)
        self.change(node.target, lambda whole: new, added)

    def delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if not isinstance(target, ast.Subscript):
                raise self.scope.error(target, "`del` takes an item, as in `del xs[i]`")
            self._change_item(target, None, ownership.ALL)

    def mutate(self, call: ast.Call) -> None:
        """A method that changes its owner. Its result, if it has one, is dropped."""
        assert isinstance(call.func, ast.Attribute)
        site = replace(site_of(call, self.scope), name=call.func.attr)
        for arg in (*call.args, *(keyword.value for keyword in call.keywords)):
            self._refuse_late_read(call.func.value, arg)
        added = ownership.ALL
        for arg in call.args:
            whole = site.name not in ("extend", "update")
            depth = self.depth(arg)
            added = min(added, depth if whole else max(depth - 1, 0) * (site.name == "extend"))
            self.keep(arg, level=0 if whole else 1)
        self.change(call.func.value, lambda whole: mutators.changed(whole, site), added)

    def define(self, name: str, function: Closure) -> None:
        if isinstance(self.scope.local.get(name), Closure):
            raise self.scope.error(self.node, f"`{name}` already names a function")
        if self.scope.local.get(name) in function.values:
            raise self.scope.error(self.node, f"this function reads `{name}`, which it replaces")
        # The function can hand out what it has captured.
        shares = dict.fromkeys(flow.read_names(self.node), 0)
        binds, values = build.named(*function.values)
        self.binds += binds
        named = {name: Closure(function.code, tuple(values))}
        self.scope = closures.rebound(ownership.kept(self.scope, shares), named)

    def depth(self, node: ast.expr) -> int:
        names = flow.read_names(node) - self._live
        stored = flow.bound_names([self.node]) if isinstance(self.node, ast.Assign) else set()
        value = getattr(self.node, "value", self.node)
        moved = {n for n in names if flow.mentions([value if n in stored else self.node], n) == 1}
        return ownership.depth(node, self.scope, moved)

    def keep(self, node: ast.expr, level: int = 0) -> None:
        self.scope = ownership.kept(self.scope, ownership.sharing(node, self.scope, level))

    def change(self, place: ast.expr, new: Callable[[Expr], Expr], added: int) -> None:
        """Give `place` a new value made from its old one, with new items that deep."""
        levels = 1
        while not isinstance(place, ast.Name):
            place, new, fresh = self._outward(place, new)
            levels, added = levels + 1, min(added, fresh - 1)
        old = expressions.value(place, self.scope)
        made = new(old)
        if added < 0 or not isinstance(self.scope.local.get(place.id), Var):
            self.scope = ownership.owning(self.scope, {place.id: 0})
        ownership.require(place.id, levels, self.node, self.scope)
        self._bind(place, made, min(self.scope.owned[place.id], levels + added))

    def _refuse_late_read(self, place: ast.expr, arg: ast.expr) -> None:
        """An iterator or a `key=` runs while the change is made, and would see it half done."""
        name, read = flow.root_of(place), self.scope.read.get(arg)
        is_value = kind_of(read.type) not in ITERATORS if read else isinstance(arg, ast.Starred)
        if not is_value and name in flow.read_names(arg):
            cause = f"this reads `{name}` while it is being changed; write a loop, or read a copy"
            raise self.scope.error(arg, cause)

    def _outward(
        self, place: ast.expr, new: Callable[[Expr], Expr]
    ) -> tuple[ast.expr, Callable[[Expr], Expr], int]:
        """What holds `place`; how that changes; and how deep any new item of it is."""
        span, scope = self.span, self.scope
        match place:
            case ast.Subscript(value=outer, slice=at) if not isinstance(at, ast.Slice):
                key, item = expressions.value(at, scope), new(expressions.value(place, scope))
                return (
                    outer,
                    lambda whole: mutators.stored(whole, key, item, span, scope),
                    ownership.ALL,
                )
            case ast.Call(func=ast.Attribute(value=outer, attr="setdefault"), args=[at, start]):
                if flow.mentions([self.node], name := flow.root_of(outer)) > 1:
                    cause = f"this line uses `{name}` twice; `setdefault` on a line of its own"
                    raise scope.error(place, cause)
                key, default = (expressions.value(part, scope) for part in (at, start))
                self.keep(start)

                def put(whole: Expr) -> Expr:
                    old = mutators.entry_or(whole, key, default, span, scope)
                    return mutators.stored(whole, key, new(old), span, scope)

                return outer, put, ownership.depth(start, scope)
        raise scope.error(place, "only a local name, or an item of one, can be changed")

    def _change_item(self, target: ast.Subscript, item: Expr | None, added: int) -> None:
        """`target = item`, or without an item `del target`."""
        span, scope = self.span, self.scope
        if isinstance(target.slice, ast.Slice):
            if target.slice.step:
                raise scope.error(target, "a slice with a step cannot be changed; write a loop")
            part = expressions.value(target, scope)
            self.change(target.value, lambda w: mutators.spliced(w, part, item, span), 0)
            return
        key = expressions.value(target.slice, scope)
        if item is None:
            self.change(target.value, lambda w: mutators.deleted(w, key, span, scope), added)
        else:
            self.change(target.value, lambda w: mutators.stored(w, key, item, span, scope), added)

    def _pop(self, call: ast.Call) -> None:
        assert isinstance(call.func, ast.Attribute)
        name = flow.root_of(call)
        if isinstance(self.node, ast.Expr) and self.node.value is call:
            return
        if flow.mentions([self.node], name) > 1:
            raise self.scope.error(
                call, f"this line uses `{name}` twice; `pop` on a line of its own"
            )
        site = replace(site_of(call, self.scope), name="pop")
        item = self._named(mutators.popped(expressions.value(call.func.value, self.scope), site))
        self.change(call.func.value, lambda whole: mutators.changed(whole, site), ownership.ALL)
        self.scope = self.scope.plus({f"%{id(call)}": item})

    def _depths(self, target: ast.expr, value: ast.expr) -> dict[ast.expr, int]:
        """How deep each part of the target will own its value."""
        if not isinstance(target, ast.Tuple | ast.List):
            return {target: self.depth(value)}
        written = value.elts if isinstance(value, ast.Tuple | ast.List) else []
        plain = not any(isinstance(part, ast.Starred) for part in (*written, *target.elts))
        if plain and len(written) == len(target.elts):
            pairs = zip(target.elts, written, strict=True)
            return {k: v for pair in pairs for k, v in self._depths(*pair).items()}
        inside = max(self.depth(value) - 1, 0)
        parts = ((p.value, 1) if isinstance(p, ast.Starred) else (p, inside) for p in target.elts)
        return dict(parts)

    def _store(self, target: ast.expr, value: Expr, depths: dict[ast.expr, int]) -> None:
        depth = depths.get(target, 0) if ownership.height(value.type) else ownership.ALL
        if isinstance(target, ast.Subscript):
            self._change_item(target, self._named(value), depth)
        elif not isinstance(target, ast.Tuple | ast.List):
            self._bind(target, value, depth)
        else:
            plain, value = targets.reshaped(target, value, self.scope)
            assert isinstance(plain, ast.Tuple)
            if not any(isinstance(part, ast.Subscript) for part in ast.walk(plain)):
                names = self._bind(plain, value, 0)
                owners = {p.id: d for p, d in depths.items() if isinstance(p, ast.Name)}
                once = {n for n in names if flow.mentions([plain], n) == 1}
                self.scope = ownership.owning(self.scope, {n: owners.get(n, 0) for n in once})
                return
            parts = [Var(type_, "_") for type_ in targets.part_types(plain, value.type, self.scope)]
            self.binds.append(Bind(tuple(parts), value))
            for part, item in zip(plain.elts, parts, strict=True):
                self._store(part, item, depths)

    def _bind(self, target: ast.expr, value: Expr, depth: int) -> list[str]:
        bound, names = targets.pattern(target, value.type, self.scope)
        self.binds.append(Bind(bound, value))
        self.scope = closures.rebound(self.scope, names)
        self.scope = ownership.owning(self.scope, dict.fromkeys(names, depth))
        return list(names)

    def _named(self, value: Expr) -> Expr:
        binds, (name,) = build.named(value)
        self.binds += binds
        return name


def _says_type(annotation: ast.expr, scope: Scope) -> bool:
    return isinstance(annotations.shape_of(annotation, scope), Type)


def _pops(node: ast.AST | None, scope: Scope) -> Iterator[ast.Call]:
    """The calls of `pop` that are carried out whatever the values are."""
    if node is None or isinstance(node, ast.IfExp | ast.BoolOp | ast.Lambda | flow.COMPREHENSIONS):
        return
    if isinstance(node, ast.Compare) and len(node.ops) > 1:
        return
    for child in ast.iter_child_nodes(node):
        yield from _pops(child, scope)
    match node:
        case ast.Call(func=ast.Attribute(attr="pop")) if flow.root_of(node) in scope.local:
            yield node
