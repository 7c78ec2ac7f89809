"""What a name can stand for, and the names in force at a place."""

import ast
import builtins
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Protocol, TypeAlias

from verify.language import catalogue
from verify.language.claims import Quote, Table
from verify.language.limits import NODES
from verify.language.source import Source, SourceError, Span
from verify.language.syntax import span_of
from verify.language.tree import Expr, Function, Game, Var
from verify.language.types import Type

# fmt: off
PYTHON_NAMES = frozenset({
    "int", "bool", "tuple", "list", "len", "range", "enumerate", "zip", "reversed",
    "min", "max", "abs", "sum", "all", "any", "sorted", "pow", "divmod",
})
BUILTIN_MODULES = {
    "verify": frozenset({
        "claim", "argument", "given", "show", "decreases", "pick", "witness", "Game", "Real",
        "sqrt", "rational", "quote", "table", "integers", "reals", "lists", "partitions",
    }),
    "math": frozenset({
        "isqrt", "gcd", "sqrt", "comb", "perm", "factorial", "prod", "lcm", "floor", "ceil",
    }),
    "typing": frozenset({"TypeAlias", "TypeVar"}),
    "__future__": frozenset({"annotations"}),
}
# fmt: on
_SUGGESTIONS = 300  # names compared with a misspelt one


@dataclass(frozen=True)
class Builtin:
    name: str


@dataclass(frozen=True)
class Alias:
    type: Type


@dataclass(frozen=True)
class AnyType:
    """A `TypeVar`, for a parameter of an `@argument` that serves any game."""


@dataclass(frozen=True)
class Unbound:
    """A local name before its assignment. As in Python, it hides any global one."""


@dataclass(frozen=True)
class ClaimName:
    id: str
    params: tuple[Var, ...]
    span: Span
    # The parameters that a lesson supplies. Only a call that leaves some out asks for them.
    tied: Callable[[], tuple[Var, ...]] = field(default=tuple, compare=False)


@dataclass(frozen=True, eq=False)
class Argument:
    node: ast.FunctionDef
    home: "Namespace"


@dataclass(frozen=True)
class Package:
    """A module or a folder of modules, as `import` binds it."""

    path: tuple[str, ...]
    importer: "Namespace"


Ties: TypeAlias = tuple[Quote | Table, ...]
Entity: TypeAlias = (
    Expr
    | Function
    | Game
    | Builtin
    | Alias
    | AnyType
    | Unbound
    | ClaimName
    | Argument
    | Package
    | str
    | Ties
)


class Namespace(Protocol):
    source: Source

    def lookup(self, name: str) -> Entity | None: ...
    def names(self) -> Iterable[str]: ...
    def member(self, path: tuple[str, ...], name: str, span: Span) -> Entity: ...


@dataclass(frozen=True)
class Scope:
    home: Namespace
    local: Mapping[str, Entity] = field(default_factory=dict)
    # One cell for a whole definition or claim, since inlining can multiply its size.
    size: list[int] = field(default_factory=lambda: [0])

    def span(self, node: ast.AST) -> Span:
        return span_of(node, self.home.source)

    def error(self, node: ast.AST, cause: str) -> SourceError:
        return SourceError.at(self.span(node), cause)

    def plus(self, names: Mapping[str, Entity]) -> "Scope":
        self.size[0] += len(self.local) >> 6  # so that copying them is within the limit too
        return Scope(self.home, {**self.local, **names}, self.size)

    def count(self, node: ast.AST, parts: int = 1) -> None:
        self.size[0] += parts
        if self.size[0] > NODES:
            raise self.error(node, f"over the limit of {NODES:,} parts; split it up")

    def resolve(self, node: ast.expr) -> Entity | None:
        """What a name or a dotted name stands for; None for any other expression."""
        if isinstance(node, ast.Name):
            return self._name(node)
        if not isinstance(node, ast.Attribute):
            return None
        owner = self.resolve(node.value)
        if isinstance(owner, Package):
            return owner.importer.member(owner.path, node.attr, self.span(node))
        if not isinstance(owner, Game):
            raise self.error(node, f"`.{node.attr}`: only games and modules have attributes")
        if node.attr == "grundy" and node.attr not in owner.notions:
            raise self.error(node, "`grundy` needs normal play: no `result` and no `misere`")
        if node.attr not in owner.notions:
            raise self.error(
                node, f"a game has no `{node.attr}`{suggest(node.attr, owner.notions)}"
            )
        return owner.notions[node.attr]

    def builtin_called(self, node: ast.AST) -> str | None:
        """The built-in that a call, or a statement that is a call, names."""
        call = node.value if isinstance(node, ast.Expr) else node
        callee = self.resolve(call.func) if isinstance(call, ast.Call) else None
        return callee.name if isinstance(callee, Builtin) else None

    def _name(self, node: ast.Name) -> Entity:
        name = node.id
        found = self.local[name] if name in self.local else self.home.lookup(name)
        if isinstance(found, Unbound):
            raise self.error(node, f"`{name}` may not have a value yet")
        if found is not None:
            return found
        if name in PYTHON_NAMES:
            return Builtin(name)
        for module, names in BUILTIN_MODULES.items():
            if name in names:
                raise self.error(node, f"unknown name `{name}`; add `from {module} import {name}`")
        if name in BUILTIN_MODULES:
            raise self.error(node, f"unknown name `{name}`; add `import {name}`")
        if hasattr(builtins, name):
            raise self.error(node, f"Python's `{name}` is not part of the language")
        known = [*PYTHON_NAMES, *self.local, *islice(self.home.names(), _SUGGESTIONS)]
        hint = "" if name in catalogue.homes() else suggest(name, known)
        raise self.error(node, f"unknown name `{name}`{hint or catalogue.import_hint(name)}")


def suggest(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word[:100], list(islice(known, 2 * _SUGGESTIONS)), n=1)
    return f"; did you mean `{close[0]}`?" if close else ""


def dotted(node: ast.expr) -> str:
    """A name for a message. `ast.unparse` would raise on a huge number."""
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else "(...)"


def is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def arguments_of(
    call: ast.Call, names: Iterable[str], required: int, scope: Scope
) -> dict[str, ast.expr]:
    """The arguments of a call by parameter name. The first `required` must be there."""
    params, callee = list(names), dotted(call.func)
    if len(call.args) > len(params):
        raise scope.error(call, f"`{callee}` takes {len(params)} arguments, not {len(call.args)}")
    found = dict(zip(params, call.args, strict=False))
    for keyword in call.keywords:
        name = keyword.arg or "**"
        if name not in params:
            raise scope.error(keyword, f"`{callee}` has no option `{name}`{suggest(name, params)}")
        if name in found:
            raise scope.error(keyword, f"`{callee}` is given `{name}` twice")
        found[name] = keyword.value
    for name in params[:required]:
        if name not in found:
            raise scope.error(call, f"`{callee}` needs the argument `{name}`")
    return found
