"""What a name can stand for, and the names in force at a place."""

import ast
import builtins
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING, Protocol, TypeAlias

from verify.frozen import frozen, unique
from verify.language import catalogue
from verify.language.checking.syntax import span_of
from verify.language.claims import Quote, Table
from verify.language.limits import NODES
from verify.language.source import Source, SourceError, Span
from verify.language.tree import Expr, Function, Game, Var
from verify.language.types import Type

if TYPE_CHECKING:
    from verify.language.lowering.sites import Site

# fmt: off
CORE_NAMES = frozenset({
    "int", "bool", "tuple", "list", "len", "range", "enumerate", "zip", "reversed",
    "min", "max", "abs", "sum", "all", "any", "sorted",
})
PYTHON_NAMES = CORE_NAMES | {
    "pow", "divmod", "set", "frozenset", "dict", "str", "float", "map", "filter", "next",
    "ord", "chr", "bin",
}
BUILTIN_MODULES = {
    "verify": frozenset({
        "claim", "argument", "given", "show", "decreases", "pick", "witness", "Game", "Real",
        "sqrt", "rational", "quote", "table", "integers", "reals", "lists", "partitions",
        "NormalGame",
    }),
    "math": frozenset({
        "isqrt", "gcd", "sqrt", "comb", "perm", "factorial", "prod", "lcm", "floor", "ceil",
    }),
    "typing": frozenset({
        "TypeAlias", "TypeVar", "Callable", "Any", "Optional", "Sequence", "Iterable", "Iterator",
        "List", "Tuple", "Set", "FrozenSet", "Dict",
    }),
    "__future__": frozenset({"annotations"}),
    "collections": frozenset({"Counter"}),
    "collections.abc": frozenset({"Callable", "Sequence", "Iterable", "Iterator"}),
    "fractions": frozenset({"Fraction"}),
    "functools": frozenset({"cache", "lru_cache", "reduce"}),
    "itertools": frozenset({
        "product", "permutations", "combinations", "combinations_with_replacement",
        "accumulate", "pairwise", "chain", "count",
    }),
    "operator": frozenset({
        "add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "neg", "abs", "xor", "or_",
        "and_", "lshift", "rshift", "eq", "ne", "lt", "le", "gt", "ge", "not_", "itemgetter",
    }),
    "verify.language.values": frozenset({"distinct"}),  # for the library
}
# fmt: on
_SUGGESTIONS = 300  # names compared with a misspelt one


@frozen
class Builtin:
    name: str


@frozen
class Alias:
    type: Type


@frozen
class Unbound:
    """A local name before its assignment. As in Python, it hides any global one."""

    cause: str = "may not have a value yet"


@frozen
class Perhaps:
    """A name that only a loop assigns. `holder` is a list of its value, if it has one."""

    holder: Expr


@unique
class Template:
    """A `def` or a `lambda` that becomes one function for each way in which it is called."""

    name: str
    node: ast.FunctionDef
    home: "Namespace"
    outer: dict[str, "Entity"] = field(default_factory=dict)  # the local names that it reads
    captured: tuple[Var, ...] = ()  # the variables in those
    instances: dict[object, Function] = field(default_factory=dict)


@unique
class Family:
    """A game that depends on values. They are the first items of each position of `game`."""

    game: Game
    position: Type
    move: Type
    notions: dict[str, Function]  # each takes the values, and then its own arguments


@frozen
class Closure:
    """A function or a game, with the values that it has captured. No tree ever holds one."""

    code: Template | Function | Builtin | Family | Game
    values: tuple[Expr, ...] = ()


Operand: TypeAlias = Expr | Closure


@frozen
class FunctionShape:
    takes: tuple[Type, ...] | None
    gives: Type | None


@frozen
class GameShape:
    position: Type | None
    move: Type | None
    normal: bool


# What an annotation says; None if it says nothing. Its types may hold `TypeVariable`s.
Shape: TypeAlias = Type | FunctionShape | GameShape | None


@frozen
class Generic:
    """The parameters of a claim about any type, function or game."""

    node: ast.FunctionDef
    home: "Namespace"
    shapes: Mapping[str, Shape]


@dataclass
class Shared:
    """What the files of one run have in common, so that one instance is one object."""

    complete: Callable[[Function], None]  # reads a body that was put off
    # Python's grammar is recursive, so the smallest parts of the lowering need these largest ones.
    call: Callable[[ast.Call, "Scope"], Expr]  # `lowering/calls.py`
    applied: Callable[[Closure, "Site"], Expr]  # likewise
    game: Callable[[ast.Call, "Scope"], Closure | None]  # `games.made_by`
    made: dict[object, Template | Family | Game] = field(default_factory=dict)
    adapters: dict[object, Function] = field(default_factory=dict)
    instances: list[tuple[Template, object, Function]] = field(default_factory=list)
    withdrawn: set[Function] = field(default_factory=set)  # made on a wrong guess at a type
    called: set[Function] = field(default_factory=set)
    depth: int = 0  # of the instances that are being made
    fresh: dict[Function, int] = field(default_factory=dict)  # see `lowering/ownership.py`
    ordered: set[tuple[Source, int, int]] = field(default_factory=set)  # see `lowering/order.py`
    proposals: set[Source] = field(default_factory=set)
    spelled: dict[str, Function | Game] = field(default_factory=dict)  # names for proposals


class NeedsNormalPlay(SourceError):
    """The Grundy value of a game that has a `result` or is `misere`."""


@frozen
class ClaimName:
    id: str
    params: tuple[Var, ...]
    span: Span
    # The parameters that a lesson supplies. Only a call that leaves some out asks for them.
    tied: Callable[[], tuple[Var, ...]] = field(default=tuple, compare=False)
    # What the name of each parameter stands for, and what holds of them all by their types.
    names: Mapping[str, "Entity"] = field(default_factory=dict, compare=False)
    premises: tuple[Expr, ...] = field(default=(), compare=False)
    generic: Generic | None = field(default=None, compare=False)


@unique
class Argument:
    node: ast.FunctionDef
    home: "Namespace"


@frozen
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
    | Closure
    | FunctionShape
    | GameShape
    | Perhaps
    | Unbound
    | ClaimName
    | Argument
    | Package
    | str
    | Ties
)


class Namespace(Protocol):
    source: Source

    @property
    def shared(self) -> Shared: ...
    def lookup(self, name: str) -> Entity | None: ...
    def names(self) -> Iterable[str]: ...
    def member(self, path: tuple[str, ...], name: str, span: Span) -> Entity: ...


@frozen
class Scope:
    home: Namespace
    local: Mapping[str, Entity] = field(default_factory=dict)
    # One cell for a whole definition or claim, since inlining can multiply its size.
    size: list[int] = field(default_factory=lambda: [0])
    owned: Mapping[str, int] = field(default_factory=dict)  # see `lowering/ownership.py`
    read: dict[ast.AST, Expr] = field(default_factory=dict)  # the expressions so far

    @property
    def is_core(self) -> bool:
        """A proposed proof is a tree printed back, so there every collection is a list."""
        return self.home.source in self.home.shared.proposals

    def span(self, node: ast.AST) -> Span:
        return span_of(node, self.home.source)

    def error(self, node: ast.AST, cause: str) -> SourceError:
        return SourceError.at(self.span(node), cause)

    def plus(self, names: Mapping[str, Entity]) -> "Scope":
        self.size[0] += len(self.local) >> 6  # so that copying them is within the limit too
        return replace(self, local={**self.local, **names})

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
        if owner == Builtin("chain") and node.attr == "from_iterable":
            return Builtin("from_iterable")
        if isinstance(owner, Game):
            return self.notion(Closure(owner), node)
        if isinstance(owner, Closure) and isinstance(owner.code, Game | Family):
            return self.notion(owner, node)
        if owner is None or isinstance(owner, Expr | Perhaps | str):
            return None  # a method
        raise self.error(node, f"`.{node.attr}`: `{dotted(node.value)}` has no such attribute")

    def notion(self, game: Closure, node: ast.Attribute) -> Function | Closure:
        assert isinstance(game.code, Game | Family)
        notions = game.code.notions
        if node.attr == "grundy" and node.attr not in notions:
            cause = "`grundy` needs normal play: no `result` and no `misere`"
            raise NeedsNormalPlay.at(self.span(node), cause)
        if node.attr not in notions:
            raise self.error(node, f"a game has no `{node.attr}`{suggest(node.attr, notions)}")
        return Closure(notions[node.attr], game.values) if game.values else notions[node.attr]

    def builtin_called(self, node: ast.AST) -> str | None:
        """The built-in that a call, or a statement that is a call, names."""
        call = node.value if isinstance(node, ast.Expr) else node
        callee = self.resolve(call.func) if isinstance(call, ast.Call) else None
        return callee.name if isinstance(callee, Builtin) else None

    def _name(self, node: ast.Name) -> Entity:
        name = node.id
        found = self.local[name] if name in self.local else self.home.lookup(name)
        if isinstance(found, Unbound):
            raise self.error(node, f"`{name}` {found.cause}")
        if found is not None:
            return found
        if name in PYTHON_NAMES:
            return Builtin(name)
        if self.is_core and name in self.home.shared.spelled:
            return self.home.shared.spelled[name]
        if self.is_core and name == "distinct":
            return Builtin(name)
        for module, names in BUILTIN_MODULES.items():
            if name in names and module not in ("operator", "verify.language.values"):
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
