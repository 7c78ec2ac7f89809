"""A recursive definition may be unfolded only once it is proved to return.

The equation of one that loops, such as `f(n) == f(n) + 1`, would prove anything.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from verify.engines.portfolio import Portfolio
from verify.engines.smt.attempts import Effort
from verify.kernel.fingerprints import statement_of
from verify.kernel.theorems import Certificate
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.obligations import Answer, Fact, Obligation, Promise, Total
from verify.language.tree import TRUE, Call, Expr, Filter, For, Function, Let, Var
from verify.language.types import BOOL, INT


@dataclass(frozen=True)
class Descent:
    """Why a definition should return. It may be a guess: it is checked here."""

    measure: Expr  # of its parameters
    domain: Expr = TRUE  # where it is claimed to return, beyond its own `given`
    ensures: tuple[Var, Expr] | None = None  # its result, and what is claimed of that: an invariant

    def on(self, domain: Expr) -> Expr | Promise:
        return Promise(domain, *self.ensures) if self.ensures else domain


class Totals:
    """The definitions that are proved to return, each with its domain."""

    def __init__(self) -> None:
        self._domains: dict[Function, Expr | Promise] = {}

    def snapshot(self) -> Total:
        return MappingProxyType(dict(self._domains))

    def establish(
        self,
        descents: Mapping[Function, Descent],
        engines: Portfolio,
        effort: Effort,
        lemmas: Sequence[tuple[Claim, Certificate]] = (),
    ) -> list[Answer]:
        """Admit definitions that call one another, if every call in each body descends.

        A lemma that assumes nothing is known of the parameters of each definition that it fits.
        """
        if not _is_well_posed(descents):
            return [
                Answer(False, "kernel", "its `given` or its measure uses the definition itself")
            ]
        known = [c for c, its in lemmas if its.statement == statement_of(c) and not its.assumes]
        answers = [engines.solve(self._obligation(f, descents, known), effort) for f in descents]
        if all(answer.valid for answer in answers):
            self._domains.update({function: d.on(d.domain) for function, d in descents.items()})
        return answers

    def _obligation(
        self, function: Function, descents: Mapping[Function, Descent], lemmas: Sequence[Claim]
    ) -> Obligation:
        """The body is defined and as it `ensures`, if that is all that calls lower down are."""
        smaller = {callee: _smaller(callee, descent) for callee, descent in descents.items()}
        own = descents[function]

        def descend(node: Expr) -> Expr:
            if isinstance(node, Call) and node.function in smaller:
                return build.call(smaller[node.function], *node.args, own.measure)
            return node

        if function.body is None:
            raise ValueError(f"{function.name} has no body")
        anywhere = [For(param, build.every(param.type)) for param in function.params]
        premises: tuple[For | Filter, ...] = (*anywhere, Filter(function.given), Filter(own.domain))
        body = walk.rewrite(function.body, descend)
        goal = (
            Let(BOOL, own.ensures[0], body, own.ensures[1]) if own.ensures else build.defined(body)
        )
        lower = {smaller[f]: d.on(TRUE) for f, d in descents.items() if d.ensures}
        types = [param.type for param in function.params]
        fitting = [c for c in lemmas if not c.tied and [param.type for param in c.params] == types]
        facts = [Fact(build.at(c.params, function.params, _implication(c))) for c in fitting]
        return Obligation((*premises, *facts), goal, {**self._domains, **lower}, function.params)


def _implication(claim: Claim) -> Expr:
    return build.test("or", build.test("not", build.test("holds", claim.given)), claim.show)


def _smaller(function: Function, descent: Descent) -> Function:
    """An arbitrary function, defined only where the measure is a natural number below a bound."""
    bound = Var(INT, "bound")
    lower = build.descends(function.params, function.params, descent.measure, bound)
    given = build.conjunction([function.given, descent.domain, lower])
    return Function(
        function.name, (*function.params, bound), function.returns, function.span, given
    )


def _is_well_posed(descents: Mapping[Function, Descent]) -> bool:
    conditions = [part for f, d in descents.items() for part in (f.given, d.measure, d.domain)]
    conditions += [d.ensures[1] for d in descents.values() if d.ensures]
    whole = all(set(walk.cycle_of(function)) <= set(descents) for function in descents)
    return whole and not set(walk.functions(*conditions)) & set(descents)
