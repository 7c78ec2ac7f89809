"""A claim that a proof is sought for: its small cases, its text, and trials of drafts on it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import islice, product, takewhile
from typing import TypeAlias, TypeVar

from verify.engines.evaluate.cases import Case, fixed_values, size
from verify.engines.evaluate.interpreter import Env, Interpreter
from verify.engines.evaluate.replay import Replayer
from verify.language import walk
from verify.language.claims import Claim, Name, Use
from verify.language.loader import Loader, Proposal
from verify.language.source import SourceError
from verify.language.tree import Call, Const, Expr, Prim, Var
from verify.language.types import BOOL, INT, ListType, TupleType, Type
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined, Value
from verify.search import fitting
from verify.search.drafts import Draft, Lines, NoProof, Proof, all_of, block, tidy
from verify.search.fitting import Grammar, Term
from verify.search.names import Names
from verify.search.printing import Texts, is_abbreviation, printed

Item = TypeVar("Item")
# Whether the kernel would derive a claim from these lemmas. It only guides the search.
Derives: TypeAlias = Callable[[Claim, Mapping[str, Claim]], bool]

# What ends a pattern, and nothing else.
MISFITS = (NoProof, SourceError, Undefined, Undecided, OutOfBudget, BrokenGame, RecursionError)
_CASES = 150
_GRID = 600  # candidates, before `given` is applied
_REPLAYED = 24
_QUANTITIES = 6
_STEPS = 150_000  # of the interpreter, for one pass over the cases


@dataclass
class Search:
    """What a claim and the lemmas made up for it share."""

    loader: Loader
    names: Names
    derives: Derives
    may_go_on: Callable[[], bool]
    notes: list[str]  # for the report
    interpreter: Interpreter = field(default_factory=Interpreter)

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except MISFITS:
            pass
        except Exception as error:  # no verdict rests on a pattern, so the others may go on
            self.notes.append(f"The search for a proof left out a pattern that failed: {error!r}.")


class Conjecture:
    def __init__(
        self, claim: Claim, search: Search, seen: Iterable[Case], context: tuple[str, ...] = ()
    ) -> None:
        """`seen` has values for all parameters. `context` is what a made-up lemma needs."""
        self.claim, self.search, self.names, self.context = claim, search, search.names, context
        self.params = claim.params
        self.own = [param.name for param in claim.params]
        self._seen = list(seen)

    @cached_property
    def show(self) -> Expr:
        return self._opened(self.claim.show)

    @cached_property
    def given(self) -> Expr:
        return self._opened(self.claim.given)

    def _opened(self, expr: Expr) -> Expr:
        """`expr` with the author's own words for `losing` and the like written out."""
        hidden = any(map(is_abbreviation, walk.callees(expr)))
        return self.typed(self.text(expr)) if hidden else expr

    @cached_property
    def cases(self) -> list[Case]:
        """Values of all the parameters that satisfy `given`, smallest first."""
        fixed = fixed_values(self.claim, self.search.interpreter)
        most = int(_GRID ** (1 / max(sum(_width(p.type) for p in self.claim.free), 1)))
        columns = [[fixed[p]] if p in fixed else _values(p.type, most) for p in self.params]
        for i in (
            i for i, param in enumerate(self.params) if param.type == INT and param not in fixed
        ):
            least = max(min((case[i] for case in self._seen), default=0), 0)
            columns[i] = [least + value for value in columns[i]]
        pool = sorted({*self._seen, *islice(product(*columns), 4 * _GRID)}, key=size)
        allowed = (case for case, ok in self.survey(pool, self.allows) if ok)
        return list(islice(allowed, _CASES))

    def survey(
        self, items: Iterable[Item], look: Callable[[Item], Value], steps: int = _STEPS
    ) -> Iterator[tuple[Item, Value]]:
        """Look at one item after another, until the steps are used up."""
        meter = self.search.interpreter.meter
        for item in items:
            before = meter.used
            try:
                with meter.at_most(steps):
                    found = look(item)
            except OutOfBudget:
                return
            steps -= meter.used - before
            yield item, found

    def env(self, case: Case) -> dict[Var, Value]:
        return dict(zip(self.params, case, strict=True))

    def value(self, expr: Expr, case: Case) -> Value:
        return self.search.interpreter.evaluate(expr, self.env(case))

    def allows(self, case: Case) -> bool:
        with suppress(Undecided):
            return not self.search.interpreter.failing_part(self.claim.given, self.env(case))
        return False

    def text(self, expr: Expr, args: Sequence[str] | None = None, more: Texts | None = None) -> str:
        """`expr` with `args` for the parameters."""
        return printed(expr, {**self.texts(args), **(more or {})}, self.names)

    def texts(self, args: Sequence[str] | None = None) -> Texts:
        return dict(zip(self.params, args or self.own, strict=True))

    def typed(self, text: str, *others: Var) -> Expr:
        """The tree of some text about the parameters and `others`."""
        wider = replace(self.claim, params=(*self.params, *others))
        step = self._propose(wider, Draft([f"_ = {text}"], "")).claim.proof[0]
        if not isinstance(step, Name):
            raise NoProof
        return step.value

    def call(self, args: Sequence[str]) -> str:
        return f"{self.claim.name}({', '.join(args)})"

    def decreases(self, measure: str) -> str:
        return f"{self.names.builtin('decreases')}({measure})"

    def falling(self, descents: Iterable[tuple[Case, Case]], guesses: Iterable[str]) -> str | None:
        """The first guess that falls from the first case of each pair to the second."""
        pairs = fitting.spread(list(descents), 4 * _CASES)
        for guess in guesses:
            with suppress(Undefined):
                measure = cache(partial(self.value, self.typed(guess)))
                if all(0 <= measure(new) < measure(old) for old, new in pairs):
                    return guess
        return None

    @cached_property
    def constants(self) -> list[int]:
        """The whole numbers that the claim and its definitions mention."""
        parts = self.show, self.given
        bodies = [f.body for f in walk.functions(*parts) if not f.game]
        nodes = walk.nodes(*parts, *bodies)
        found = (int(n.value) for n in nodes if isinstance(n, Const) and n.type == INT)
        return [n for n in dict.fromkeys(found) if n not in (0, 1, 2)][:4]

    def grammar(self, rows: Sequence[Env]) -> Grammar:
        """Expressions in the variables of `rows` and in the numbers that the claim speaks of."""
        atoms = [
            term
            for var in rows[0]
            for term in fitting.features(var.name, var.type, [row[var] for row in rows])
        ]
        for var in (var for var in rows[0] if var.type == ListType(INT)):
            atoms += fitting.items(var.name, [row[var] for row in rows], atoms)
        nodes, evaluate = list(walk.nodes(self.show, self.given)), self.search.interpreter.evaluate
        for node in islice(filter(self._is_quantity, nodes), _QUANTITIES):
            with suppress(Undefined):
                atoms.append(Term(self.text(node), tuple(evaluate(node, row) for row in rows), 2))
        if not atoms:
            raise NoProof
        divisions = (n for n in nodes if isinstance(n, Prim) and n.op in ("mod", "floordiv"))
        moduli = {tidy(self.text(n.args[1])) for n in divisions if self._is_quantity(n)}
        atoms = [replace(atom, is_modulus=tidy(atom.text) in moduli) for atom in atoms]
        return Grammar(atoms, self.search.interpreter.meter, self.constants)

    def _is_quantity(self, node: object) -> bool:
        if not (isinstance(node, Prim | Call) and node.type == INT) or walk.games(node):
            return False
        return set() < set(walk.free_variables(node)) <= set(self.params)

    def lemma(
        self,
        name: str,
        title: str,
        params: Sequence[Var],
        given: str,
        show: str,
        cases: Iterable[Case],
    ) -> "Conjecture":
        """A made-up claim, to be proved on the way."""
        word, signature = self.names.builtin, ", ".join(f"{p.name}: {p.type}" for p in params)
        premise = [f"{word('given')}({given})"] if tidy(given) != "True" else []
        body = [repr(title), *premise, f"{word('show')}({show})"]
        name = self.names.top_level(f"{self.claim.name}_{name}")
        stated = "\n".join([f"@{word('claim')}", *block(f"def {name}({signature})", body)])
        context = (*self.context, stated)
        claim = self._propose(self.claim, Draft([], "", (stated,))).lemmas[-1]
        return Conjecture(claim, self.search, cases, context)

    def knowing(self, helpers: tuple[str, ...]) -> "Conjecture":
        """The same claim, with some proved lemmas in scope."""
        return Conjecture(self.claim, self.search, self.cases, (*self.context, *helpers))

    def drafts(self, *patterns: "Pattern") -> Iterator[Draft]:
        for pattern in takewhile(lambda _: self.search.may_go_on(), patterns):
            with self.search.trying():
                yield from takewhile(lambda _: self.search.may_go_on(), pattern(self))

    def settle(self, drafts: Iterable[Draft], outer: "Conjecture") -> Draft:
        """Prove a made-up claim. The result has no steps, and all that `outer` needs to call it."""
        for draft in drafts:
            proposal = self.rehearsed(draft)
            if proposal and self.search.derives(proposal.claim, self._lemmas(proposal)):
                *needed, stated = self.context[len(outer.context) :]
                proved = "\n".join([stated, *block("", draft.steps)[1:]])
                return Draft([], draft.strategy, (*needed, *draft.helpers, proved))
        raise NoProof

    def rehearsed(self, draft: Draft) -> Proposal | None:
        """The typed draft, if it is well-formed and no step is false on the first cases."""
        with self.search.trying():
            proposal = self._propose(self.claim, draft)
            replayer = Replayer(proposal.claim, self._lemmas(proposal), self.search.interpreter)
            cases = fitting.spread(self.cases, _REPLAYED)
            traces = self.survey(cases, lambda case: replayer.replay(self.env(case)))
            if not any(false.certain for _, trace in traces for false in trace.false_steps):
                return proposal
        return None

    def proof(self, draft: Draft) -> Proof:
        helpers = [tidy(helper) for helper in dict.fromkeys([*self.context, *draft.helpers])]
        steps = tidy("\n".join(draft.steps))
        imports = "\n".join(self.names.imports_for("\n".join([*helpers, steps])))
        return Proof("\n\n\n".join(filter(None, [imports, *helpers])), steps, draft.strategy)

    def _propose(self, claim: Claim, draft: Draft) -> Proposal:
        proof = self.proof(draft)
        return self.search.loader.propose(claim, proof.preamble, proof.steps)

    def _lemmas(self, proposal: Proposal) -> dict[str, Claim]:
        made_up = {lemma.id: lemma for lemma in proposal.lemmas}
        found = {}
        for step in walk.all_steps(proposal.claim.proof):
            if isinstance(step, Use) and step.claim != proposal.claim.id:
                lemma = made_up.get(step.claim) or self.search.loader.claim(step.claim)
                if not isinstance(lemma, Claim):
                    raise NoProof
                found[lemma.id] = lemma
        return found

    def with_base_cases(self, exceptions: Sequence[Case], steps: Lines) -> Lines:
        """`steps`, but for a box around `exceptions`, where the claim is evaluated instead."""
        if not exceptions:
            return steps
        args, loops, inside = list(self.own), [], []
        for i, param in enumerate(self.params):
            if param in self.claim.free:
                args[i] = self.names.local(f"small_{param.name}", args)
                low, high = min(c[i] for c in self.cases), max(c[i] for c in exceptions)
                values = "[False, True]" if param.type == BOOL else f"range({low}, {high + 1})"
                loops.append(f"for {args[i]} in {values} if {args[i]} == {param.name}")
                inside += [f"{param.name} <= {high}"] if param.type != BOOL else []
        # Values that are picked from a finite list let the kernel evaluate the assertion.
        small = ", ".join(arg for arg in args if arg not in self.own)
        choice = f"({small}) {' '.join(loops)} if {self.text(self.given, args)}"
        base = [
            f"{small} = {self.names.builtin('pick')}({choice})",
            f"assert {self.text(self.show, args)}, 'base cases'",
        ]
        return [*block(f"if {all_of(inside)}", base), *block("else", steps)]

    def beyond(self, exceptions: Sequence[Case], cases: Sequence[Case]) -> list[Case]:
        """The cases outside the box of `with_base_cases`. They must be most of them."""
        if not exceptions:
            return list(cases)
        if any(param.type not in (INT, BOOL) for param in self.claim.free):
            raise NoProof
        numbers = [i for i, param in enumerate(self.params) if param.type == INT]
        tops = {i: max(case[i] for case in exceptions) for i in numbers}
        outside = [case for case in cases if any(case[i] > top for i, top in tops.items())]
        edges = [i for i in numbers if self.params[i] in self.claim.free]
        near_edge = any(tops[i] + 1 >= max(case[i] for case in cases) for i in edges)
        if near_edge or 3 * len(outside) < len(cases):
            raise NoProof
        return outside


Pattern: TypeAlias = Callable[[Conjecture], Iterator[Draft]]


def _width(type_: Type) -> int:
    if isinstance(type_, TupleType):
        return sum(map(_width, type_.items))
    return int(type_ != BOOL)


def _values(type_: Type, most: int) -> list[Value]:
    if isinstance(type_, TupleType):
        return list(islice(product(*(_values(item, most) for item in type_.items)), 4 * _GRID))
    if isinstance(type_, ListType):
        items = _values(type_.element, 4)[:4]
        return [row for length in range(5) for row in product(items, repeat=length)][:most]
    return [False, True] if type_ == BOOL else list(range(most))
