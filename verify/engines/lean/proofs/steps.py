"""A written or found proof, step by step, as a Lean proof. One portfolio closes every step."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from verify.engines.lean.proofs.portfolio import portfolio
from verify.engines.lean.proofs.tables import Evaluation
from verify.engines.lean.statements.declarations import Declarations
from verify.engines.lean.statements.definedness import is_solved, recurses
from verify.engines.lean.statements.syntax import (
    Scope,
    Term,
    Unsupported,
    all_of,
    part,
    text,
    type_of,
)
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
    Clause,
    Comprehension,
    Expr,
    Filter,
    For,
    Game,
    IfElse,
    Let,
    Pattern,
    Prim,
    Quantifier,
    Var,
)
from verify.language.types import BOOL, TupleType, Type, element_of

_MOST_LINES = 3000


@dataclass(frozen=True)
class Context:
    """Where a step stands."""

    scope: Scope
    known: Mapping[str, str]  # each fact, and the name of its hypothesis
    closed: tuple[Clause, ...] = ()  # what binds the variables that take finitely many known values
    depth: int = 1


Finish = Callable[[Context], None]


def by_steps(claim: Claim, lemmas: Mapping[str, Claim], written: Declarations) -> list[str]:
    return _Proof(claim, lemmas, written).declarations()


class _Proof:
    def __init__(self, claim: Claim, lemmas: Mapping[str, Claim], written: Declarations) -> None:
        self._claim, self._lemmas, self._written = claim, lemmas, written
        self._values, self._name = written.values, written.names.of(claim)
        self._lines: list[str] = []
        self._evaluated: list[str] = []
        self._serial = count(1)
        self._measure = ""

    def declarations(self) -> list[str]:
        claim, name, scope, binders = self._claim, self._name, Scope(), ""
        for param in claim.free:
            _, more, scope = _declare(param, param.type, scope)
            binders += "".join(f" ({x} : {type_})" for x, type_ in more)
        statement = self._written.statement(claim, scope)
        known = {fact: self._fresh() for fact in statement.premises}
        premises = "".join(f" ({h} : {fact})" for fact, h in known.items())
        at = Context(scope, known)
        for param, value in zip(claim.tied, claim.fixed, strict=True):
            at = self._bind(Bind(param, value), at)
        args, whole, outer = Scope().declare_all(claim.free)
        leaves = " ".join(x for p in claim.free for x in _leaves(outer.terms[p], p.type))
        induction, close = "", f"fun {' '.join(args)} => {name}.steps {leaves}" if args else ""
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
                f"  {name}.steps {leaves} fun {others} _lower => {name}.all {others}\n"
                f"termination_by {self._measure_at(outer)}.toNat\n"
                "decreasing_by exact Py.toNat_lt _lower",
                f"theorem {name}.proof : {name} := {name}.all",
            ]
        for id_ in [id_ for id_ in self._lemmas if id_ not in walk.lemmas_of(claim)]:
            lemma, fact = self._written.names.of(self._lemmas[id_]), self._fresh()
            self._say(at, f"have {fact} := {lemma}.proof; unfold {lemma} at {fact}")
        self._block(claim.proof, at, lambda end: self._show(statement.conclusions, end))
        stated = [(lemma.given, lemma.show) for lemma in self._lemmas.values()]
        tactic = portfolio(*walk.parts_of(claim), claim.fixed, *stated)
        head = f"theorem {name}.steps{binders}{induction}{premises} :"
        body = "\n".join(
            [head, f"    {all_of(statement.conclusions)} := by strictly", *self._lines]
        )
        return [
            *self._evaluated,
            f'local macro "auto" : tactic => `(tactic| {tactic})',
            body,
            *ending,
        ]

    def _show(self, conclusions: list[str], at: Context) -> None:
        self._say(at, f"-- line {self._claim.show.span.line}")
        for fact in build.conjuncts(self._claim.show):
            at = self._prove(fact, at)
        self._say(at, "auto")

    def _block(self, steps: Sequence[Step], at: Context, finish: Finish) -> None:
        for place, step in enumerate(steps):
            rest = steps[place + 1 :]
            if step.span.source is self._claim.span.source and not step.span.source.generated:
                self._say(at, f"-- line {step.span.line}")
            if isinstance(step, Inline):
                at = self._bind(Bind(step.params, build.tuple_of(step.args)), at)
                return self._block([*step.body, *rest], self._prove(step.given, at), finish)
            if isinstance(step, Cases) and not (rest and _only_facts([step])):
                return self._split(step, at, partial(self._block, rest, finish=finish))
            at = self._step(step, at)
        return finish(at)

    def _step(self, step: Step, at: Context) -> Context:
        match step:
            case Assert(links=links):
                for link in links:
                    at = self._prove(link, at)
                return at
            case Name(pattern=pattern, value=value):
                return self._bind(Bind(pattern, value), self._ready(value, at))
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
        at = self._ready(step.condition, at)
        test, name = self._values.truth(step.condition, at.scope), self._fresh()
        self._say(at, f"by_cases {name} : {test}")
        negated = build.test("not", step.condition)
        for branch, fact, condition in (
            (step.then, test, step.condition),
            (step.otherwise, f"(¬{test})", negated),
        ):
            self._say(at, "· skip")
            inner = replace(at, known={**at.known, fact: name}, depth=at.depth + 1)
            for hint in self._hints(step.condition, at):
                self._say(inner, f"have := {hint}")
            self._block(branch, _narrowed(inner, Filter(condition)), finish)

    def _summarise(self, step: Cases, at: Context) -> Context:
        """Both branches as one fact, so that the steps after them are written only once."""
        at = self._ready(step.condition, at)
        name, head, ends = self._fresh(), len(self._lines), dict[int, dict[str, str]]()
        self._say(at, "")

        def finish(end: Context) -> None:
            gained = {fact: h for fact, h in end.known.items() if at.known.get(fact) != h}
            ends[len(self._lines)] = gained
            self._say(end, "exact ")

        self._split(step, replace(at, depth=at.depth + 1), finish)
        for place, (line, gained) in enumerate(ends.items()):
            side = ".inr <| " * place + ".inl " * (place < len(ends) - 1)
            self._lines[line] += side + _pattern(tuple(gained.values()))
        cases = f"({' ∨ '.join(map(all_of, ends.values()))})"
        self._lines[head] += f"have {name} : {cases} := by"
        return replace(at, known={**at.known, cases: name})

    def _each(self, step: Each, at: Context) -> Context:
        at, loop = self._ready(step.items, at), For(step.pattern, step.items)
        fact = self._values.quantify(True, [loop], lambda s: self._last(step.body, s), at.scope)
        name, member = self._fresh(), self._fresh()
        term, _, scope = _declare(step.pattern, element_of(step.items.type), at.scope)
        self._say(at, f"have {name} : {fact} := by")
        inner = Context(scope, dict(at.known), at.closed, at.depth + 1)
        if build.is_unbounded(step.items):
            self._say(inner, f"rintro {_pattern(term)}")
        else:
            self._say(inner, f"rintro {_pattern(term)} {member}")
            items = text(self._values.value(step.items, at.scope))
            inner = replace(inner, known={**at.known, f"({text(term)} ∈ {items})": member})
        self._block(step.body, _narrowed(inner, loop), lambda end: self._say(end, "auto"))
        return replace(at, known={**at.known, fact: name})

    def _last(self, body: Sequence[Step], scope: Scope) -> str:
        """What a loop says of one element: its last `assert`."""
        asserts = [step for step in body if isinstance(step, Assert)]
        if not asserts:
            return "True"
        fact, step, rest = build.conjunction(asserts[-1].links), body[0], body[1:]
        if step is asserts[-1]:
            return self._values.truth(fact, scope)
        later = [n for n in walk.nodes(*rest) if isinstance(n, Name | Pick | Cases)]
        used = {v for v in walk.nodes(fact, *later) if isinstance(v, Var)}
        if not used & set(walk.names_bound([step])):
            return self._last(rest, scope)
        if isinstance(step, Name):
            return self._last(rest, self._values.let(Bind(step.pattern, step.value), scope))
        if isinstance(step, Pick):
            chosen = [*step.clauses, Bind(step.pattern, step.element)]
            return self._values.quantify(False, chosen, lambda at: self._last(rest, at), scope)
        if not isinstance(step, Cases):
            raise Unsupported(f"a step of the kind {type(step).__name__}")
        then, otherwise = (
            self._last([*part, *rest], scope) for part in (step.then, step.otherwise)
        )
        test = self._values.truth(step.condition, scope)
        return then if then == otherwise else f"(if {test} then {then} else {otherwise})"

    def _pick(self, step: Pick, at: Context) -> Context:
        if isinstance(step.clauses[0], For) and not build.is_unbounded(step.clauses[0].items):
            at = self._ready(step.clauses[0].items, at)
        inner, binders, facts = at, list[tuple[str, str]](), []
        for clause in step.clauses:
            if isinstance(clause, Bind):
                inner = self._bind(clause, inner)
                continue
            if isinstance(clause, Filter):
                facts += [
                    self._values.truth(c, inner.scope) for c in build.conjuncts(clause.condition)
                ]
            else:
                term, more, scope = _declare(
                    clause.pattern, element_of(clause.items.type), inner.scope
                )
                if not build.is_unbounded(clause.items):
                    items = self._values.value(clause.items, inner.scope)
                    facts.append(f"({text(term)} ∈ {text(items)})")
                inner, binders = replace(inner, scope=scope), binders + more
            inner = _narrowed(inner, clause)
        known = {fact: self._fresh() for fact in facts or ["True"]}
        names = ", ".join([*(x for x, _ in binders), *known.values()])
        some = "".join(f"∃ {x} : {type_}, " for x, type_ in binders)
        hints = "".join(f"have := {h}; " for h in self._hints_at_moves(step, at))
        self._say(at, f"obtain ⟨{names}⟩ : {some}{' ∧ '.join(known)} := by {hints}auto")
        inner = replace(inner, known={**known, **at.known})
        return self._bind(Bind(step.pattern, step.element), inner)

    def _hints_at_moves(self, step: Pick, at: Context) -> list[str]:
        """A move is often picked for what the notions say of the position before it."""
        moves = build.subject(step.clauses[0])
        if not (isinstance(moves, Call) and moves.function.game):
            return []
        notions = [f for f in walk.functions(step.clauses) if f.game is moves.function.game]
        calls = [build.call(f, moves.args[0]) for f in notions if is_solved(f)]
        return self._hints(build.tuple_of(calls), at)

    def _witness(self, step: Witness, at: Context) -> Context:
        at = self._prove(build.instance(step.goal, step.values), at)
        fact, name = self._values.truth(step.goal, at.scope), self._fresh()
        pending, pieces = list(step.values), []
        for clause in step.goal.clauses:
            if isinstance(clause, For):
                pieces.append(text(self._values.value(pending.pop(0), at.scope)))
            if not isinstance(clause, Bind) and not build.is_unbounded(build.subject(clause)):
                pieces.append("?_")
        self._say(at, f"have {name} : {fact} := by refine ⟨{', '.join(pieces)}, ?_⟩ <;> auto")
        return replace(at, known={**at.known, fact: name})

    def _use(self, step: Use, at: Context) -> Context:
        if getattr(step, "instance", None):
            raise Unsupported("a lemma that is used at other types or functions")
        own = step.claim == self._claim.id
        lemma = self._claim if own else self._lemmas[step.claim]
        at = self._ready(build.tuple_of(step.args), at)
        pairs = zip(lemma.params, step.args, strict=True)
        args = {p: self._values.value(arg, at.scope) for p, arg in pairs if p in lemma.free}
        # With holes for the arguments, so that the statement has the form that it has for any.
        filling: list[str] = []
        scope = Scope({p: _holes(arg, filling) for p, arg in args.items()}, at.scope.taken)
        statement, proofs = self._written.statement(lemma, scope), []
        for premise in [self._descent(scope), *statement.premises] if own else statement.premises:
            at = self._have(premise.format(*filling), at)
            proofs.append(at.known[premise.format(*filling)])
        source = "ih" if own else f"{self._written.names.of(lemma)}.proof"
        facts = [fact.format(*filling) for fact in statement.conclusions]
        names = tuple(self._fresh() for _ in facts)
        call = " ".join([source, *map(text, args.values()), *proofs])
        self._say(at, f"obtain {_pattern(names)} : {' ∧ '.join(facts)} := {call}")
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

    def _prove(self, fact: Expr, at: Context) -> Context:
        if isinstance(fact, Let):
            inner = self._bind(Bind(fact.pattern, fact.value), self._ready(fact.value, at))
            return replace(at, known=self._prove(fact.body, inner).known)
        for conjunct in build.conjuncts(fact):
            at = self._ready(conjunct, at)
            hints = self._by_evaluation(conjunct, at) or self._hints(conjunct, at)
            at = self._have(self._values.truth(conjunct, at.scope), at, hints)
        return at

    def _have(self, fact: str, at: Context, hints: Sequence[str] = ()) -> Context:
        if fact in at.known:
            return at
        name = self._fresh()
        self._say(at, f"have {name} : {fact} := by {''.join(f'have := {h}; ' for h in hints)}auto")
        return replace(at, known={**at.known, fact: name})

    def _ready(self, node: Expr, at: Context) -> Context:
        """That the positions which it names are valid, and the moves legal."""
        for call, scope, certain in self._game_calls(node, at.scope):
            function, game = call.function, call.function.game
            if not (certain and game) or function.name == "valid":
                continue
            names, args = (
                self._written.names,
                [text(self._values.value(a, scope)) for a in call.args],
            )
            valid = self._valid(game, args[0])
            at = self._have(valid, at)
            if function.name == "play":
                legal = f"({args[1]} ∈ ({names.of(game.moves)} {args[0]}))"
                at = self._have(legal, at)
                keeps = (
                    f"{names.of(game)}.keeps {' '.join(args)} {at.known[valid]} {at.known[legal]}"
                )
                after = self._valid(game, text(self._values.value(call, scope)))
                if after not in at.known:
                    at = replace(at, known={**at.known, after: self._fresh()})
                    self._say(
                        at, f"have {at.known[after]} : {after} := by first | exact {keeps} | auto"
                    )
        return at

    def _valid(self, game: Game | None, position: str) -> str:
        return f"(({self._written.names.of(game.valid)} {position}) = true)" if game else "True"

    def _hints(self, node: Expr, at: Context) -> list[str]:
        """What the notions that it names come to."""
        found = []
        for call, inner, _ in self._game_calls(node, at.scope):
            function, position = call.function, text(self._values.value(call.args[0], inner))
            notions = [function] if is_solved(function) else walk.functions(function.body)
            for notion in filter(is_solved, notions if function.name != "winning_moves" else ()):
                valid = at.known.get(self._valid(notion.game, position), "")
                found.append(f"{self._written.names.of(notion)}_spec {position} {valid}".strip())
        return list(dict.fromkeys(found))

    def _game_calls(
        self, node: Expr, scope: Scope, certain: bool = True
    ) -> Iterator[tuple[Call, Scope, bool]]:
        """Those under no quantifier, and whether each is sure to be evaluated."""
        if isinstance(node, Let):
            yield from self._game_calls(node.value, scope, certain)
            yield from self._game_calls(node.body, self._values.let(node, scope), certain)
        elif isinstance(node, Quantifier | Comprehension):
            yield from self._game_calls(build.subject(node.clauses[0]), scope, certain)
        else:
            lazy = isinstance(node, IfElse) or (isinstance(node, Prim) and node.op in ("and", "or"))
            for place, child in enumerate(walk.children(node)):
                yield from self._game_calls(child, scope, certain and not (lazy and place))
            if isinstance(node, Call) and node.function.game:
                yield node, scope, certain

    def _by_evaluation(self, fact: Expr, at: Context) -> list[str]:
        """A step on finitely many known values, as a theorem of its own."""
        bound = {
            v for c in at.closed if not isinstance(c, Filter) for v in walk.variables_of(c.pattern)
        }
        loops = any(isinstance(n, Quantifier | Comprehension) for n in walk.nodes(fact))
        if not set(walk.free_variables(fact)) <= bound or not (loops or walk.callees(fact)):
            return []
        whole, evaluation = Quantifier(BOOL, True, _needed(at.closed, fact), fact), Evaluation()
        inside = walk.nodes(whole, *(f.body for f in walk.functions(whole)))
        with suppress(Unsupported):
            if not any(map(build.is_unbounded, inside)) and evaluation.holds(whole):
                name = f"{self._name}.value_{next(self._serial)}"
                tables, tactic = evaluation.proof(name, whole, self._written)
                statement = self._values.truth(whole, Scope())
                defined = self._written.sufficient.of(whole, Scope()) if recurses(whole) else []
                theorem = f"theorem {name} : {all_of([statement, *defined])} := by\n  {tactic}"
                self._evaluated += [*tables, theorem]
                return [name]
        return []

    def _bind(self, binding: Bind, at: Context) -> Context:
        return _narrowed(replace(at, scope=self._values.let(binding, at.scope)), binding)

    def _fresh(self) -> str:
        return f"h_{next(self._serial)}"

    def _say(self, at: Context, line: str) -> None:
        if len(self._lines) >= _MOST_LINES:
            raise Unsupported("its proof has too many branches")
        self._lines.append("  " * at.depth + line)


def _only_facts(steps: Sequence[Step]) -> bool:
    """Whether nothing that the steps bind is needed to say what they establish."""
    picks = any(isinstance(step, Pick) for step in walk.all_steps(steps))
    return not picks and not walk.names_bound(steps)


def _narrowed(at: Context, clause: Clause) -> Context:
    """Keep the clause for evaluation if it depends only on what is already known."""
    bound = {
        v for c in at.closed if not isinstance(c, Filter) for v in walk.variables_of(c.pattern)
    }
    subject = build.subject(clause)
    if build.is_unbounded(subject) or not set(walk.free_variables(subject)) <= bound:
        return at
    return replace(at, closed=(*at.closed, clause))


def _needed(clauses: Sequence[Clause], fact: Expr) -> tuple[Clause, ...]:
    wanted, kept = set(walk.free_variables(fact)), list[Clause]()
    for clause in reversed(clauses):
        used = set(walk.free_variables(build.subject(clause)))
        if wanted & (
            used if isinstance(clause, Filter) else set(walk.variables_of(clause.pattern))
        ):
            wanted, kept = wanted | used, [clause, *kept]
    return tuple(kept)


def _declare(
    pattern: Pattern, type_: Type, scope: Scope
) -> tuple[Term, list[tuple[str, str]], Scope]:
    """New variables for a pattern, with every tuple taken apart; and the type of each."""
    if not (isinstance(type_, TupleType) and type_.items):
        name, _, scope = scope.declare(pattern, type_)
        return name, [(name, type_of(type_))], scope
    terms, binders = [], []
    for i, item in enumerate(type_.items):
        inner = Var(item, pattern.name) if isinstance(pattern, Var) else pattern[i]
        term, more, scope = _declare(inner, item, scope)
        terms.append(term)
        binders += more
    return tuple(terms), binders, scope.bind(pattern, type_, tuple(terms))


def _leaves(term: Term, type_: Type) -> list[str]:
    if not (isinstance(type_, TupleType) and type_.items):
        return [text(term)]
    size = len(type_.items)
    return [x for i, item in enumerate(type_.items) for x in _leaves(part(term, i, size), item)]


def _pattern(term: Term) -> str:
    if isinstance(term, str):
        return term
    return f"⟨{', '.join(map(_pattern, term))}⟩" if term[1:] else _pattern(term[0])


def _holes(term: Term, filling: list[str]) -> Term:
    if isinstance(term, tuple):
        return tuple(_holes(item, filling) for item in term)
    filling.append(term)
    return f"{{{len(filling) - 1}}}"
