"""A written or found proof, step by step, as a Lean proof. One portfolio closes every step."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from verify.engines.lean.proofs.portfolio import CHEAP, portfolio
from verify.engines.lean.proofs.script import Context, Script
from verify.engines.lean.proofs.variables import anonymous, declare, holes, leaves
from verify.engines.lean.statements.declarations import Declarations
from verify.engines.lean.statements.definedness import is_solved
from verify.engines.lean.statements.syntax import (
    Scope,
    Unsupported,
    all_of,
    text,
)
from verify.engines.lean.statements.values import Values
from verify.language import build, walk
from verify.language.claims import (
    Assert,
    Cases,
    Claim,
    Each,
    Inline,
    Name,
    Pick,
    Step,
    Use,
    Witness,
)
from verify.language.tree import (
    Bind,
    Call,
    Filter,
    For,
    Var,
)
from verify.language.types import element_of

Finish = Callable[[Context], None]

# A premise that is assumed only where its calls are defined.
_IF_DEFINED = re.compile(r"\((?!∀).*\.(defined|solved) .* → ")


def by_steps(claim: Claim, lemmas: Mapping[str, Claim], written: Declarations) -> list[str]:
    return _Proof(claim, lemmas, written).declarations()


class _Proof:
    def __init__(self, claim: Claim, lemmas: Mapping[str, Claim], written: Declarations) -> None:
        self._claim, self._lemmas, self._written = claim, lemmas, written
        self._values, self._name = written.values, written.names.of(claim)
        self._script = Script(self._name, written)
        self._measure = ""

    def declarations(self) -> list[str]:
        claim, name, scope, binders = self._claim, self._name, Scope(), ""
        for param in claim.free:
            _, more, scope = declare(param, param.type, scope)
            binders += "".join(f" ({x} : {type_})" for x, type_ in more)
        statement = self._written.statement(claim, scope)
        known = {fact: self._script.fresh() for fact in statement.premises}
        premises = "".join(f" ({h} : {fact})" for fact, h in known.items())
        at = Context(scope, known)
        for param, value in zip(claim.tied, claim.fixed, strict=True):
            at = self._script.bind(Bind(param, value), at)
        args, whole, outer = Scope().declare_all(claim.free)
        parts = " ".join(x for p in claim.free for x in leaves(outer.terms[p], p.type))
        induction, close = "", f"fun {' '.join(args)} => {name}.steps {parts}" if args else ""
        ending = [f"theorem {name}.proof : {name} := {close or f'{name}.steps'}"]
        steps = walk.all_steps(claim.proof)
        if any(isinstance(step, Use) and step.claim == claim.id for step in steps):
            self._measure = self._measure_at(at.scope)
            _, again, inner = Scope(taken=scope.taken).declare_all(claim.free)
            lower = self._descent(inner)
            induction = f" (ih : ∀{again}, {lower} → {self._written.statement(claim, inner)})"
            others = " ".join(f"y_{i}" for i in range(len(args)))
            ending = [
                f"theorem {name}.all{whole} : {self._written.statement(claim, outer)} :=\n"
                f"  {name}.steps {parts} fun {others} _lower => {name}.all {others}\n"
                f"termination_by {self._measure_at(outer)}.toNat\n"
                "decreasing_by exact Py.toNat_lt _lower",
                f"theorem {name}.proof : {name} := {name}.all",
            ]
        for fact, h in known.items():
            if _IF_DEFINED.match(fact):
                self._script.say(at, f"try have := {h} (by {CHEAP})")
        for id_ in [id_ for id_ in self._lemmas if id_ not in walk.lemmas_of(claim)]:
            lemma, fact = self._written.names.of(self._lemmas[id_]), self._script.fresh()
            self._script.say(at, f"have {fact} := {lemma}.proof; unfold {lemma} at {fact}")
        self._block(claim.proof, at, self._show)
        stated = [(lemma.given, lemma.show) for lemma in self._lemmas.values()]
        tactic = portfolio(*walk.parts_of(claim), claim.fixed, *stated)
        head = f"theorem {name}.steps{binders}{induction}{premises} :"
        body = "\n".join(
            [head, f"    {all_of(statement.conclusions)} := by strictly", *self._script.lines]
        )
        return [
            *self._script.evaluated,
            f'local macro "auto" : tactic => `(tactic| {tactic})',
            body,
            *ending,
        ]

    def _show(self, at: Context) -> None:
        self._script.say(at, f"-- line {self._claim.show.span.line}")
        for fact in build.conjuncts(self._claim.show):
            at = self._script.prove(fact, at)
        self._script.say(at, "auto")

    def _block(self, steps: Sequence[Step], at: Context, finish: Finish) -> None:
        for place, step in enumerate(steps):
            rest = steps[place + 1 :]
            if step.span.source is self._claim.span.source and not step.span.source.generated:
                self._script.say(at, f"-- line {step.span.line}")
            if isinstance(step, Inline):
                at = self._script.bind(Bind(step.params, build.tuple_of(step.args)), at)
                return self._block([*step.body, *rest], self._script.prove(step.given, at), finish)
            if isinstance(step, Cases) and not (rest and _only_facts([step])):
                return self._split(step, at, partial(self._block, rest, finish=finish))
            at = self._step(step, at)
        return finish(at)

    def _step(self, step: Step, at: Context) -> Context:
        match step:
            case Assert(links=links):
                for link in links:
                    at = self._script.prove(link, at)
                return at
            case Name(pattern=pattern, value=value):
                return self._script.bind(Bind(pattern, value), self._script.ready(value, at))
            case Cases():
                return self._summarise(step, at)
            case Each():
                return self._each(step, at)
            case Pick():
                return self._pick(step, at)
            case Witness():
                return self._witness(step, at)
            case Use():
                return self._use(step, at)
        raise Unsupported(f"a step of the kind {type(step).__name__}")

    def _split(self, step: Cases, at: Context, finish: Finish) -> None:
        at = self._script.ready(step.condition, at)
        test, name = self._values.truth(step.condition, at.scope), self._script.fresh()
        self._script.say(at, f"by_cases {name} : {test}")
        negated = build.test("not", step.condition)
        for branch, fact, condition in (
            (step.then, test, step.condition),
            (step.otherwise, f"(¬{test})", negated),
        ):
            self._script.say(at, "· skip")
            inner = replace(at, known={**at.known, fact: name}, depth=at.depth + 1)
            for hint in self._script.hints(step.condition, at):
                self._script.say(inner, f"have := {hint}")
            self._block(branch, inner.narrowed(Filter(condition)), finish)

    def _summarise(self, step: Cases, at: Context) -> Context:
        """Both branches as one fact, so that the steps after them are written only once."""
        at = self._script.ready(step.condition, at)
        name, head, ends = (
            self._script.fresh(),
            len(self._script.lines),
            dict[int, dict[str, str]](),
        )
        self._script.say(at, "")

        def finish(end: Context) -> None:
            gained = {fact: h for fact, h in end.known.items() if at.known.get(fact) != h}
            ends[len(self._script.lines)] = gained
            self._script.say(end, "exact ")

        self._split(step, replace(at, depth=at.depth + 1), finish)
        for place, (line, gained) in enumerate(ends.items()):
            side = ".inr <| " * place + ".inl " * (place < len(ends) - 1)
            self._script.lines[line] += side + anonymous(tuple(gained.values()))
        cases = f"({' ∨ '.join(map(all_of, ends.values()))})"
        self._script.lines[head] += f"have {name} : {cases} := by"
        return replace(at, known={**at.known, cases: name})

    def _each(self, step: Each, at: Context) -> Context:
        at, loop = self._script.ready(step.items, at), For(step.pattern, step.items)
        fact = self._values.quantify(
            True, [loop], lambda s: loop_fact(step.body, s, self._values), at.scope
        )
        name, member = self._script.fresh(), self._script.fresh()
        term, _, scope = declare(step.pattern, element_of(step.items.type), at.scope)
        self._script.say(at, f"have {name} : {fact} := by")
        inner = Context(scope, dict(at.known), at.closed, at.depth + 1)
        if build.is_unbounded(step.items):
            self._script.say(inner, f"rintro {anonymous(term)}")
        else:
            self._script.say(inner, f"rintro {anonymous(term)} {member}")
            items = text(self._values.value(step.items, at.scope))
            inner = replace(inner, known={**at.known, f"({text(term)} ∈ {items})": member})
        self._block(step.body, inner.narrowed(loop), lambda end: self._script.say(end, "auto"))
        return replace(at, known={**at.known, fact: name})

    def _pick(self, step: Pick, at: Context) -> Context:
        if isinstance(step.clauses[0], For) and not build.is_unbounded(step.clauses[0].items):
            at = self._script.ready(step.clauses[0].items, at)
        inner, binders, facts = at, list[tuple[str, str]](), []
        for clause in step.clauses:
            if isinstance(clause, Bind):
                inner = self._script.bind(clause, inner)
                continue
            if isinstance(clause, Filter):
                facts += [
                    self._values.truth(c, inner.scope) for c in build.conjuncts(clause.condition)
                ]
            else:
                term, more, scope = declare(
                    clause.pattern, element_of(clause.items.type), inner.scope
                )
                if not build.is_unbounded(clause.items):
                    items = self._values.value(clause.items, inner.scope)
                    facts.append(f"({text(term)} ∈ {text(items)})")
                inner, binders = replace(inner, scope=scope), binders + more
            inner = inner.narrowed(clause)
        known = {fact: self._script.fresh() for fact in facts or ["True"]}
        names = ", ".join([*(x for x, _ in binders), *known.values()])
        some = "".join(f"∃ {x} : {type_}, " for x, type_ in binders)
        hints = "".join(f"have := {h}; " for h in self._hints_at_moves(step, at))
        self._script.say(at, f"obtain ⟨{names}⟩ : {some}{' ∧ '.join(known)} := by {hints}auto")
        inner = replace(inner, known={**known, **at.known})
        return self._script.bind(Bind(step.pattern, step.element), inner)

    def _hints_at_moves(self, step: Pick, at: Context) -> list[str]:
        """A move is often picked for what the notions say of the position before it."""
        moves = build.subject(step.clauses[0])
        if not (isinstance(moves, Call) and moves.function.game):
            return []
        notions = [f for f in walk.functions(step.clauses) if f.game is moves.function.game]
        calls = [build.call(f, moves.args[0]) for f in notions if is_solved(f)]
        return self._script.hints(build.tuple_of(calls), at)

    def _witness(self, step: Witness, at: Context) -> Context:
        at = self._script.prove(build.instance(step.goal, step.values), at)
        fact, name = self._values.truth(step.goal, at.scope), self._script.fresh()
        pending, pieces = list(step.values), []
        for clause in step.goal.clauses:
            if isinstance(clause, For):
                pieces.append(text(self._values.value(pending.pop(0), at.scope)))
            if not isinstance(clause, Bind) and not build.is_unbounded(build.subject(clause)):
                pieces.append("?_")
        self._script.say(
            at, f"have {name} : {fact} := by refine ⟨{', '.join(pieces)}, ?_⟩ <;> auto"
        )
        return replace(at, known={**at.known, fact: name})

    def _use(self, step: Use, at: Context) -> Context:
        if step.instance:
            raise Unsupported("a lemma that is used at other types or functions")
        own = step.claim == self._claim.id
        lemma = self._claim if own else self._lemmas[step.claim]
        at = self._script.ready(build.tuple_of(step.args), at)
        pairs = zip(lemma.params, step.args, strict=True)
        args = {p: self._values.value(arg, at.scope) for p, arg in pairs if p in lemma.free}
        # With holes for the arguments, so that the statement has the form that it has for any.
        filling: list[str] = []
        scope = Scope({p: holes(arg, filling) for p, arg in args.items()}, at.scope.taken)
        statement, proofs = self._written.statement(lemma, scope), []
        for premise in [self._descent(scope), *statement.premises] if own else statement.premises:
            at = self._script.have(premise.format(*filling), at)
            proofs.append(at.known[premise.format(*filling)])
        source = "ih" if own else f"{self._written.names.of(lemma)}.proof"
        facts = [fact.format(*filling) for fact in statement.conclusions]
        names = tuple(self._script.fresh() for _ in facts)
        call = " ".join([source, *map(text, args.values()), *proofs])
        self._script.say(at, f"obtain {anonymous(names)} : {' ∧ '.join(facts)} := {call}")
        return replace(at, known={**dict(zip(facts, names, strict=True)), **at.known})

    def _measure_at(self, scope: Scope) -> str:
        if self._claim.measure is None:
            raise Unsupported("a claim that calls itself without a measure")
        for param, value in zip(self._claim.tied, self._claim.fixed, strict=True):
            scope = self._values.let(Bind(param, value), scope)
        return text(self._values.value(self._claim.measure, scope))

    def _descent(self, scope: Scope) -> str:
        new = self._measure_at(scope)
        return f"(0 ≤ {new} ∧ {new} < {self._measure})"


def loop_fact(body: Sequence[Step], scope: Scope, values: Values) -> str:
    """What a loop says of one element: its last `assert`."""
    asserts = [step for step in body if isinstance(step, Assert)]
    if not asserts:
        return "True"
    fact, step, rest = build.conjunction(asserts[-1].links), body[0], body[1:]
    if step is asserts[-1]:
        return values.truth(fact, scope)
    later = [n for n in walk.nodes(*rest) if isinstance(n, Name | Pick | Cases)]
    used = {v for v in walk.nodes(fact, *later) if isinstance(v, Var)}
    if not used & set(walk.names_bound([step])):
        return loop_fact(rest, scope, values)
    if isinstance(step, Name):
        return loop_fact(rest, values.let(Bind(step.pattern, step.value), scope), values)
    if isinstance(step, Pick):
        chosen = [*step.clauses, Bind(step.pattern, step.element)]
        return values.quantify(False, chosen, lambda at: loop_fact(rest, at, values), scope)
    if not isinstance(step, Cases):
        raise Unsupported(f"a step of the kind {type(step).__name__}")
    then, otherwise = (
        loop_fact([*branch, *rest], scope, values) for branch in (step.then, step.otherwise)
    )
    test = values.truth(step.condition, scope)
    return then if then == otherwise else f"(if {test} then {then} else {otherwise})"


def _only_facts(steps: Sequence[Step]) -> bool:
    """Whether nothing that the steps bind is needed to say what they establish."""
    picks = any(isinstance(step, Pick) for step in walk.all_steps(steps))
    return not picks and not walk.names_bound(steps)
