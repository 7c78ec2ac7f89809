"""What the tactics need to know of a definition: its equation, and where it is defined."""

from collections.abc import Mapping, Sequence

from verify.engines.lean.proofs.membership import member
from verify.engines.lean.proofs.portfolio import CHEAP, portfolio
from verify.engines.lean.statements.declarations import Declarations
from verify.engines.lean.statements.definedness import known_body
from verify.engines.lean.statements.recursion import Recursion
from verify.engines.lean.statements.syntax import Scope, all_of, apply, text, type_of
from verify.language import walk
from verify.language.tree import TRUE, Expr, Function, Quantifier
from verify.language.types import BOOL

Descents = Mapping[Function, tuple[Expr, Expr]]  # a measure, and where it is known to fall


def trigger(scope: str, theorem: str, pattern: str, when: str = "perhaps") -> str:
    """Have `grind` use a theorem, if it was proved, wherever it meets the pattern."""
    use = f"{when} scoped grind_pattern {theorem} => {pattern}"
    return f"namespace Py.{scope}\n{use}\nend Py.{scope}"


def plain_facts(function: Function, written: Declarations, is_moves: bool) -> list[str]:
    """Of a definition that does not call itself. A list of moves is known by its members."""
    name, found = written.names.of(function), []
    args, binders, scope = Scope().declare_all(function.params)
    call = apply(name, *args)
    if (body := known_body(function)) and not function.game:
        proof = "@decide_eq_true_iff _ (_)" if function.returns == BOOL else "rfl"
        equation = _equation(function, call, scope, written)
        found.append(f"theorem {name}.equation{binders} : {equation} := {proof}")
        if is_moves:
            item, inner = scope.fresh("item")
            is_item = member(item, body, inner, written.values)
            if is_item != f"({item} ∈ {written.body(function, inner)})":
                found += _membership(name, binders, call, item, is_item, function)
        if not found[1:]:
            found.append(f"attribute [definitions] {name}.equation")
        late = "Deep" if found[2:] else "Predicates" if _has_quantifier(function) else "Definitions"
        found.append(trigger(late, f"{name}.equation", call))
    if conditions := written.sufficient.of_body(function, scope):
        defined = apply(f"{name}.defined", *args)
        given = f"{written.values.truth(function.given, scope)} → " * (function.given is not TRUE)
        found += [
            f"@[definitions] theorem {name}.conditions{binders} :\n"
            f"    {defined} = true ↔ {all_of(conditions)} := @decide_eq_true_iff _ (_)",
            f"perhaps theorem {name}.total{binders} : {given}{defined} = true := by\n"
            f"  strictly rw [{name}.conditions]; {CHEAP}",
            trigger("Definitions", f"{name}.total", defined),
            f"perhaps attribute [definitions high] {name}.total",
            trigger("Definitions", f"{name}.conditions", defined, f"without {name}.total"),
        ]
    return found


def _membership(
    name: str, binders: str, call: str, item: str, is_item: str, function: Function
) -> list[str]:
    element = type_of(function.returns).removeprefix("(List ")[:-1]
    return [
        f"perhaps theorem {name}.member{binders} ({item} : {element}) :\n"
        f"    {item} ∈ {call} ↔ {is_item} := by\n  strictly rw [{name}.equation]; by_members",
        f"perhaps attribute [definitions ↓] {name}.member",
        f"attribute [definitions] {name}.equation",
        trigger("Definitions", f"{name}.member", f"{item} ∈ {call}"),
    ]


def recursive_facts(
    group: Sequence[Function], descents: Descents, written: Declarations
) -> list[str]:
    facts = _Recursive(group, descents, written)
    return [
        *(line for function in group for line in facts.equation(function)),
        *map(facts.descends, group),
        *(line for function in group for line in facts.total(function)),
    ]


class _Recursive:
    def __init__(self, group: Sequence[Function], descents: Descents, written: Declarations):
        self._group, self._descents, self._written = group, descents, written
        self._joint = Recursion(group, {f: descents[f][0] for f in group}, written.values)

    def equation(self, function: Function) -> list[str]:
        joint, name = self._joint, self._written.names.of(function)
        args, binders, scope = Scope().declare_all(function.params)
        calls, own, inner = joint.with_own_calls(scope, of_values=True)
        lower = self._for_each(function, calls, scope, inner, defined=False)
        body, call = self._written.body(function, scope), apply(name, *args)
        premises = self._domain(function, scope)
        agree = " ".join(
            self._at_each(f, f"fun l_ => congrArg (fun r_ => {joint.result(f, 'r_', True)})", "l_")
            for f in self._group
        )
        result = f"fun r_ => {joint.result(function, 'r_', True)}"
        point = joint.argument(function, args)
        hypotheses = ", ".join(f"lower_{i}" for i in range(len(calls)))
        whole = f"(congrArg ({result}) unfolded).trans"
        whole += f" ({name}.congruent {' '.join(joint.calls(True))} {' '.join(args)} {agree} h_)"
        if function.returns == BOOL:
            whole = f"(Eq.to_iff (congrArg (· = true) ({whole}))).trans (@decide_eq_true_iff _ (_))"
        return [
            f"perhaps theorem {name}.congruent{own}{binders}{lower} (h_ : {premises}) :\n"
            f"    {apply(f'{name}.step', *calls, *args)} = {body} := by\n"
            f"  strictly unfold {name}.step; congruent [{hypotheses}]",
            f"perhaps theorem {name}.equation{binders} (h_ : {premises}) :\n"
            f"    {_equation(function, call, scope, self._written)} :=\n"
            f"  have ⟨f_, unfolded, lower⟩ :=\n"
            f"    Py.recursive_eq {joint.measure()} {joint.step(True)} {point}\n  {whole}",
            trigger("Definitions", f"{name}.equation", f"{call} where gen < 2"),
            trigger("Deep", f"{name}.equation", f"{call} where gen < 8"),
        ]

    def descends(self, function: Function) -> str:
        name = self._written.names.of(function)
        args, binders, scope = Scope().declare_all(function.params)
        calls, own, inner = self._joint.with_own_calls(scope, of_values=False)
        lower = self._for_each(function, calls, scope, inner, defined=True)
        tactic = portfolio(function.given, function.body, self._descents[function])
        return (
            f"perhaps theorem {name}.descends{own}{binders}{lower}"
            f" (h_ : {self._domain(function, scope)}) :\n"
            f"    {apply(f'{name}.definedStep', *calls, *args)} = true := by\n"
            f"  strictly refine @decide_eq_true _ (_) ?_; {tactic}"
        )

    def total(self, function: Function) -> list[str]:
        joint, names = self._joint, self._written.names
        args, binders, scope = Scope().declare_all(function.params)
        domain = joint.cases([self._domain(f, joint.at_argument(f)) for f in self._group])
        given = " ".join(joint.calls(False))
        lower = " ".join(self._at_each(f, "", "") for f in self._group)
        members = [
            f"exact {names.of(f)}.descends {given} {' '.join(map(text, joint.parts(f)))} {lower} d_"
            for f in self._group
        ]
        split = f"rcases x_ with {' | '.join(['x_'] * len(members))}; " * bool(members[1:])
        defined = apply(f"{names.of(function)}.defined", *args)
        return [
            f"perhaps theorem {names.of(function)}.total{binders}"
            f" (h_ : {self._domain(function, scope)}) : {defined} = true :=\n"
            f"  Py.recursive_returns {joint.measure()} {joint.step(False)} {domain}\n"
            f"    (fun f_ x_ lower d_ => by {split}{'; '.join(members)})\n"
            f"    {joint.argument(function, args)} h_",
            trigger("Definitions", f"{names.of(function)}.total", defined),
        ]

    def _domain(self, function: Function, scope: Scope) -> str:
        facts = function.given, self._descents[function][1]
        return all_of(self._written.values.truth(fact, scope) for fact in facts)

    def _for_each(
        self, caller: Function, calls: list[str], scope: Scope, inner: Scope, defined: bool
    ) -> str:
        """What is assumed of the calls that lower the measure."""
        values, found = self._written.values, ""
        old = text(values.value(self._descents[caller][0], scope))
        for i, (function, call) in enumerate(zip(self._group, calls, strict=True)):
            args, binders, at = Scope(taken=inner.taken).declare_all(function.params)
            new = text(values.value(self._descents[function][0], at))
            fact = f"{apply(call, *args)} = {apply(self._written.names.of(function), *args)}"
            if defined:
                fact = f"{self._domain(function, at)} → {apply(call, *args)} = true"
            found += (
                f" (lower_{i} : {f'∀{binders}, ' * bool(args)}0 ≤ {new} ∧ {new} < {old} → {fact})"
            )
        return found

    def _at_each(self, function: Function, before: str, after: str) -> str:
        """The fact `lower` about the joint function, for one definition."""
        args = [f"a_{i}" for i in range(len(function.params))]
        fact = f"{before} (lower {self._joint.argument(function, args)} {after})"
        return f"(fun {' '.join(args)} => {fact})" if args else f"({fact})"


def _equation(function: Function, call: str, scope: Scope, written: Declarations) -> str:
    body = written.body(function, scope)
    if function.returns == BOOL:
        return f"{call} = true ↔ {body.removeprefix('decide ')}"
    return f"{call} = {body}"


def _has_quantifier(function: Function) -> bool:
    return any(isinstance(node, Quantifier) for node in walk.nodes(function.body))
