"""A lemma, and the terms by which it is recognised in a goal."""

from collections.abc import Hashable, Set
from contextlib import suppress
from functools import cached_property

from verify.frozen import unique
from verify.language import walk
from verify.language.claims import Claim, Instance
from verify.language.operations import OPERATIONS
from verify.language.tree import Call, Comprehension, Const, Expr, Function, Prim, Quantifier
from verify.language.types import BOOL
from verify.search.drafts import NoProof
from verify.search.forms import factors
from verify.search.keys import distinct
from verify.search.terms import OPPOSITES, is_op, not_, opened, size, variables

# The solver knows all there is to know of these.
_UNDERSTOOD = {*OPPOSITES, "add", "sub", "neg", "abs", "least", "greatest", "real"}
_UNDERSTOOD |= {"not", "and", "or", "holds", "index", "range", "every"}
_WEIGHTS: dict[Hashable, float] = {"mul": 0.5, "div": 0.5, "len": 0.25, "in": 0.5, "concat": 0.5}
_WEIGHTS |= {"mod": 1.5, "floordiv": 1.5, "all": 1, "eq": 1, "lt": 1}
_OPAQUE: set[Hashable] = {"sum", "len", "mod", "floordiv"}
ARITHMETIC = frozenset({"mod", "floordiv", "mul", "all"})
NONLINEAR = "nonlinear"  # among the heads of a goal


def head(term: Expr) -> Hashable:
    """What a term applies, if a lemma could say something new about it; or else None."""
    match term:
        case Call(function=Function(game=game, name="losing" | "winning")) if game:
            return game.notions["winning"]
        case Call():
            return None if term.function.game and term.function.name == "valid" else term.function
        case Quantifier():
            return "all"
        case Prim(op="len", args=(Comprehension(),)):
            return "sum"
        case Prim(op="mul" | "pow" | "rpow") if factors(term)[0] != (term,):
            return "mul" if factors(term)[0][1:] else None
        case Prim(op="div", args=(_, Const())):
            return None
        case Prim(op="mod" | "floordiv", args=(top, Const())) if not heads_in(top):
            return None
        case Prim(op="floordiv", args=(top, Const())) if heads_in(top) == {"mul"}:
            return None
        case Prim(op=name) if name not in _UNDERSTOOD:
            return name
    return None


def shelf(term: Expr) -> Hashable:
    """Its head; or, for a comparison of terms that have heads, which kind it is."""
    if isinstance(term, Prim) and term.op in OPPOSITES and term.args[0].type != BOOL:
        return ("eq" if term.op in ("eq", "ne") else "lt") if heads_in(term) else None
    return head(term)


def affirmed(term: Expr) -> Expr:
    """The same for a fact and its denial."""
    if is_op(term, "ne", "ge", "le") or (isinstance(term, Quantifier) and not term.universal):
        return not_(term)
    return term


def heads_in(*roots: object) -> frozenset[Hashable]:
    terms = (node for node in walk.nodes(*roots) if isinstance(node, Expr))
    return frozenset(filter(None, map(head, terms)))


def is_nonlinear(term: Expr) -> bool:
    """Whether the laws of arithmetic could tell the solver something about a term with a head."""
    if isinstance(term, Prim) and term.op in ("mod", "floordiv"):
        return not isinstance(term.args[1], Const) or bool(heads_in(term.args[0]) - _OPAQUE)
    return head(term) in ("mul", "pow", "rpow", "div")


def weight(symbol: Hashable) -> float:
    """How much it says of two statements that both have this head."""
    if isinstance(symbol, Function) and symbol.game and not walk.is_recursive(symbol):
        return 3 if symbol.name == "winning_moves" else 1
    return _WEIGHTS.get(symbol, 2 if symbol in OPERATIONS else 3)


def relevance(shown: Set[Hashable], stated: Set[Hashable], present: Set[Hashable]) -> float:
    """How much of a lemma a goal speaks of. What only its `given` has may be easy to establish."""
    shared = sum(map(weight, stated & present))
    missing = sum(weight(symbol) * (1 if symbol in shown else 0.2) for symbol in stated - present)
    return shared and shared / (shared + missing) + shared / 100


@unique
class Lemma:
    claim: Claim
    signature: tuple[str, ...] = ()  # its annotations, as written
    instance: Instance | None = None  # what a lemma on any game says of one; `claim` says it too

    @property
    def is_on_any_game(self) -> bool:
        return not self.instance and any(type_.startswith("Game") for type_ in self.signature)

    @cached_property
    def statement(self) -> tuple[Expr, Expr]:
        with suppress(NoProof):
            return opened(self.claim.given), opened(self.claim.show)
        return self.claim.given, self.claim.show

    @cached_property
    def heads(self) -> frozenset[Hashable]:
        return heads_in(self.statement)

    @cached_property
    def shown(self) -> frozenset[Hashable]:
        return heads_in(self.statement[1])

    @cached_property
    def triggers(self) -> list[Expr]:
        """The terms to look for in a goal, the most telling first."""
        params = set(self.claim.params)
        terms = [node for node in walk.nodes(self.statement[::-1]) if isinstance(node, Expr)]
        found = distinct(
            affirmed(term) for term in terms if shelf(term) and variables(term) <= params
        )
        return sorted(found, key=lambda term: (-len(variables(term)), -size(term)))
