"""Read the formulas that a claim's quotes have caught, and put them in the claim."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Literal

from verify.frozen import frozen
from verify.language import build, walk
from verify.language.checking.coercion import coerce
from verify.language.checking.modules import Module
from verify.language.checking.scope import Builtin, ClaimName, Closure, Entity
from verify.language.claims import Claim
from verify.language.limits import FRAMES, NODES, recursion_limit
from verify.language.source import Source, SourceError
from verify.language.substitution import with_formulas
from verify.language.tree import Expr, Function, Var
from verify.language.types import INT
from verify.language.values import Value
from verify.lessons.formulas.notation import Unreadable
from verify.lessons.formulas.parser import parse
from verify.lessons.formulas.signs import Bounds
from verify.lessons.formulas.tokens import tokens
from verify.lessons.formulas.translation import Translator

LENGTH = 1_000  # characters
_QUOTED = 80


@frozen
class Written:
    """A formula as the lesson has it, without delimiters and with macros expanded."""

    text: str
    tex: bool  # it stands between maths delimiters, not in running text
    file: str
    line: int


@frozen
class Substituted:
    claim: Claim  # without the parameters that were formulas
    understood: dict[str, str]  # each formula in the claim language


def substitute(
    claim: Claim, written: Mapping[str, Sequence[Written]], values: Mapping[str, Value]
) -> Substituted:
    """`written` has each place where a name caught a formula; `values` has the rest."""
    params = [param for param in claim.tied if written.get(param.name)]
    bounds = Bounds({p: values[p.name] for p in claim.tied if p.type == INT and p.name in values})
    for condition in build.conjuncts(claim.given):
        if not set(params) & set(walk.free_variables(condition)):
            bounds = bounds.assuming(condition)
    understood, formulas = {}, {}
    with recursion_limit(FRAMES):
        for param in params:
            first, *others = written[param.name]
            if param.name in values:
                raise _error(param, first, "another quote reads it as a plain value")
            understood[param.name], formulas[param] = _read(claim, param, first, bounds)
            for other in others:
                if _read(claim, param, other, bounds)[0] != understood[param.name]:
                    cause = f"it is `{understood[param.name]}` at {first.file}:{first.line}"
                    raise _error(param, other, cause)
        changed = with_formulas(claim, _written_out(formulas, written)) if params else claim
    return Substituted(changed, understood)


def _read(claim: Claim, param: Var, formula: Written, bounds: Bounds) -> tuple[str, Expr]:
    home = claim.home
    params: dict[str, Entity] = {each.name: each for each in claim.params}
    if isinstance(home, Module) and isinstance(header := home.lookup(claim.name), ClaimName):
        # A function, or a set, is more than the list that holds it.
        params |= {each.name: header.names.get(each.name, each) for each in claim.free}
    assert isinstance(home, Module)

    def role(name: str) -> Literal["value", "function"] | None:
        found = params.get(name) or home.lookup(name)
        if isinstance(found, Expr):
            return "value"
        return "function" if isinstance(found, Function | Builtin | Closure) else None

    try:
        if len(formula.text) > LENGTH:
            raise Unreadable(f"it is over the limit of {LENGTH:,} characters")
        found = tokens(formula.text, formula.tex, role)
        names = {token.text for token in found if token.kind == "name"}
        translator = Translator(home, params, role, bounds, names)
        term = translator.translate(parse(found, role), param.type)
        # Its place is the lesson's line, so that a report of a false or undefined part leads there.
        place = Source(Path(formula.file), formula.file, ("",) * (formula.line - 1), generated=True)
        expr = translator.typed(term, place)
    except Unreadable as error:
        raise _error(param, formula, str(error)) from None
    expr = coerce(expr, param.type, expr.span, f"the formula for <<{param.name}>>")
    home.complete(expr)
    return term.text, expr


def _written_out(
    formulas: Mapping[Var, Expr], written: Mapping[str, Sequence[Written]]
) -> dict[Var, Expr]:
    """One formula may use the letter of another, as in "kn - r, where r = k/2"."""
    uses = {p: [v for v in walk.free_variables(f) if v in formulas] for p, f in formulas.items()}
    done: dict[Var, Expr] = {}
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        param = error.args[1][0]
        cause = f"`{param.name}` would be defined in terms of itself"
        raise _error(param, written[param.name][0], cause) from None
    sizes: dict[Expr, int] = {}
    for param in order:
        sizes[param] = sum(sizes.get(node, 1) for node in walk.nodes(formulas[param]))
        if sizes[param] > NODES:
            raise _error(param, written[param.name][0], f"it has over {NODES:,} parts in all")
        done[param] = walk.substitute(formulas[param], done)
    return done


def _error(param: Var, formula: Written, cause: str) -> SourceError:
    text = " ".join(formula.text.split())
    text = text if len(text) <= _QUOTED else f"{text[:_QUOTED]}..."
    cause = f'cannot read <<{param.name}>> from "{text}": {cause}'
    return SourceError(formula.file, formula.line, cause)
