"""A call with its arguments typed, which is what each built-in function and method is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from functools import reduce
from typing import TypeAlias

from verify.frozen import frozen
from verify.language.checking.coercion import as_sequence, coerce, unify
from verify.language.checking.operators import is_generator, listed, loop_over
from verify.language.checking.scope import Closure, Operand, Scope
from verify.language.definedness import is_plainly_defined
from verify.language.source import SourceError, Span
from verify.language.tree import Comprehension, Display, Expr, Prim
from verify.language.types import INT, SETS, ListType, Type, kind_of

# The fewest arguments, the most, and the options.
Signature: TypeAlias = tuple[int, int, tuple[str, ...]]
MANY = 1000


@frozen
class Spread:
    """`*items`, whose number is known only at run time."""

    items: Expr


@frozen
class Site:
    name: str
    args: Sequence[Operand | Spread]
    options: Mapping[str, Operand]
    span: Span
    scope: Scope
    places: Mapping[int | str, Span] = field(default_factory=dict)  # of the arguments

    @property
    def what(self) -> str:
        return f"an argument of `{self.name}`"

    @property
    def is_spread(self) -> bool:
        return any(isinstance(arg, Spread) for arg in self.args)

    def error(self, cause: str, key: int | str | None = None) -> SourceError:
        return SourceError.at(self.places.get(key, self.span) if key else self.span, cause)

    def check(self, signature: Signature) -> None:
        fewest, most, known = signature
        if not (most == MANY if self.is_spread else fewest <= len(self.args) <= most):
            count = "a list with `*`" if self.is_spread else f"{len(self.args)} arguments"
            raise self.error(f"`{self.name}` cannot take {count}")
        for option in self.options.keys() - set(known):
            raise self.error(f"`{self.name}` has no option `{option}` in this language", option)

    def value(self, operand: Operand | Spread) -> Expr:
        if isinstance(operand, Spread):
            raise self.error(f"`{self.name}` cannot take a list with `*`")
        if isinstance(operand, Closure):
            raise self.error(f"{self.what} must be a value, not a function or a game")
        return operand

    def values(self) -> list[Expr]:
        return [self.value(arg) for arg in self.args]

    def option(self, name: str, place: int = MANY) -> Expr | None:
        """An argument that may be left out, and that is given by name or at a place."""
        found = [*self.args[place : place + 1], *(v for k, v in self.options.items() if k == name)]
        if len(found) > 1:
            raise self.error(f"`{self.name}` is given `{name}` twice")
        if found and name != "default":
            self.not_none(self.value(found[0]))
        return self.value(found[0]) if found else None

    def not_none(self, expr: Expr) -> Expr:
        """For a place where Python takes None to mean something."""
        if kind_of(expr.type) == "optional":
            raise self.error(f"{self.what} cannot be None here")
        return expr

    def typed(self, expr: Expr, type_: Type = INT) -> Expr:
        return coerce(expr, type_, self.span, self.what)

    def function(self, operand: Operand | Spread) -> Closure:
        if not isinstance(operand, Closure):
            raise self.error(f"`{self.name}` needs a function here")
        return operand

    def items(self, operand: Operand | Spread, in_order: bool = True) -> Expr:
        """An argument as something to loop over."""
        items = as_sequence(self.value(operand), self.span, f"`{self.name}`")
        if kind_of(items.type) == "domain":
            raise self.error("an unbounded domain serves only `any`, `all` and `pick`")
        if in_order:
            note_order(items, self.span, self.scope)
        else:
            ignore_order(items, self.scope)
        return items

    def gathered(self, each: Callable[[Expr], Expr]) -> Expr:
        """The list of `each` of the arguments."""
        parts: list[Expr] = []
        for arg in self.args:
            if isinstance(arg, Spread):
                clauses, item = loop_over(arg.items)
                made = each(item)
                whole = Comprehension(ListType(made.type), clauses, made, span=self.span)
                parts.append(listed(arg.items) if made is item else whole)
            else:
                made = each(self.value(arg))
                parts.append(Display(ListType(made.type), (made,)))
        joined = unify(parts or [Display(ListType(INT, vacant=True), ())], self.span, self.what)
        return reduce(lambda a, b: Prim(a.type, "concat", (a, b)), joined)


def note_order(items: Expr, span: Span, scope: Scope) -> None:
    """What stands at `span` may show the order of `items`, which CPython leaves open for a set."""
    if kind_of(items.type) in SETS:
        scope.home.shared.ordered.add((span.source, span.line, span.offset))


def ignore_order(items: Expr, scope: Scope) -> None:
    """Only the members of `items` matter to its reader."""
    span = items.span
    scope.home.shared.ordered.discard((span.source, span.line, span.offset))


def require_total(items: Expr, site: Site) -> Expr:
    """For an iterator that Python may read only in part, and that is computed whole here."""
    lazy = is_generator(items) and not is_plainly_defined(items)
    if lazy or kind_of(items.type) == "stream":
        raise site.error(f"`{site.name}` needs a list here; wrap it in `list(...)`")
    return items
