"""Claims, their ties to a lesson, and the steps of their proofs."""

from dataclasses import field

from verify.frozen import unique
from verify.language.source import Span
from verify.language.tree import Clause, Expr, Pattern, Quantifier, Var


@unique
class Quote:
    path: str  # relative to the folder of `span.source`
    words: str
    span: Span


@unique
class Table:
    path: str
    header: str
    into: str
    nth: int | None
    span: Span
    columns: tuple[str, ...] | None = None  # whole header cells
    sideways: bool = False
    has_header: bool | None = None  # None leaves it to the lesson's format


@unique
class Step:
    span: Span = field(kw_only=True)
    label: str | None = field(default=None, kw_only=True)
    quote: Quote | None = field(default=None, kw_only=True)  # its words are then the label


@unique
class Assert(Step):
    links: tuple[Expr, ...]  # `a == b == c` has two


@unique
class Name(Step):
    pattern: Pattern
    value: Expr


@unique
class Cases(Step):
    """A name that both branches bind is one `Var`, and outlives the step."""

    condition: Expr
    then: tuple[Step, ...]
    otherwise: tuple[Step, ...]


@unique
class Each(Step):
    pattern: Pattern
    items: Expr
    body: tuple[Step, ...]


@unique
class Pick(Step):
    pattern: Pattern
    clauses: tuple[Clause, ...]
    element: Expr


@unique
class Witness(Step):
    """One value for each `for` of `goal`, which is a `show(any(...))` of the claim."""

    goal: Quantifier
    values: tuple[Expr, ...]


@unique
class Instance:
    """What a claim about any type, function or game says of those that a call passes it."""

    params: tuple[Var, ...]  # the other parameters
    given: Expr
    show: Expr
    # That each function is total and each game ends: a fact for all values of some variables.
    demands: tuple[tuple[tuple[Var, ...], Expr], ...]


@unique
class Use(Step):
    """A lemma or, if it names the claim being proved, the induction hypothesis."""

    claim: str  # an id
    args: tuple[Expr, ...]
    instance: Instance | None = None


@unique
class Inline(Step):
    """The steps of an `@argument`, checked afresh for this call."""

    name: str
    params: tuple[Var, ...]
    args: tuple[Expr, ...]
    given: Expr
    body: tuple[Step, ...]


@unique
class Formula:
    """What has taken the place of a parameter; see `substitution.with_formulas`."""

    param: Var
    position: int  # among the parameters as written
    value: Expr


@unique
class Claim:
    id: str
    name: str
    title: str
    span: Span  # the `def` line
    statement: str  # as written: the signature, `given` and `show`
    params: tuple[Var, ...]
    given: Expr
    show: Expr
    measure: Expr | None = None
    proof: tuple[Step, ...] = ()
    check: Expr | None = None  # a list of values (one free parameter) or of tuples (several)
    sources: tuple[Quote | Table, ...] = ()
    expect: str = "proved"
    at: str | None = None
    cited: str | None = None
    budget: float = 1
    tied: tuple[Var, ...] = ()  # the parameters that a lesson supplies
    fixed: tuple[Expr, ...] = ()  # their values, once read; see `build.fix`
    formulas: tuple[Formula, ...] = ()
    home: object = field(default=None, repr=False)  # its `Module`, where a formula finds names

    @property
    def free(self) -> tuple[Var, ...]:
        return tuple(p for p in self.params if p not in self.tied)


@unique
class BadClaim:
    """A claim that could not be read. It is still reported, as an `error`."""

    id: str
    name: str
    title: str
    span: Span
    message: str
