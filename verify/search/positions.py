"""The positions that a claim speaks of, and the way back from a position to its parameters."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.interpreter import Env
from verify.language import walk
from verify.language.tree import Call, Comprehension, Display, Expr, For, Game, Let, Prim, Var
from verify.language.types import INT, TupleType, has_lists
from verify.language.values import Undefined, Value
from verify.search import fitting
from verify.search.conjecture import MISFITS, Conjecture
from verify.search.drafts import Lines, NoProof, tidy
from verify.search.fitting import Grammar
from verify.search.measures import sizes
from verify.search.printing import Texts, bound, heads, printed

OUTCOMES = ("winning", "losing", "drawn")
SOLVED = (*OUTCOMES, "grundy", "winning_moves", "longest")
_FEW_MOVES = 8  # the solver can try so many by itself


def solved_calls(*roots: Expr) -> list[Call]:
    """The places where a game must be solved."""
    calls = (node for node in walk.nodes(*roots) if isinstance(node, Call))
    return [call for call in calls if call.function.game and call.function.name in SOLVED]


def families(subject: Conjecture) -> list["Family"]:
    """One for each position that `show` solves, if all are expressions of the parameters."""
    found: dict[tuple[Game, str], Family] = {}
    for call in solved_calls(subject.show):
        game, position = call.function.game, call.args[0]
        if game is None or not set(walk.free_variables(position)) <= set(subject.params):
            return []
        family = Family(subject, game, position)
        found.setdefault((game, family.start), family).calls.append(call)
    return list(found.values())


class Family:
    def __init__(self, subject: Conjecture, game: Game, position: Expr) -> None:
        self.subject, self.game, self.position = subject, game, position
        self.calls: list[Call] = []
        self.name = subject.names.of(game)
        self.start = tidy(subject.text(position))
        self._other = Var(game.position, subject.names.top_level("some_position"))
        self._options: dict[Value, list[tuple[Value, Value]]] = {}
        self._members: dict[Value, Case | None] = {}

    def notion(self, name: str, *args: Value) -> Value:
        return self.subject.search.interpreter.function(self.game.notions[name])(*args)

    def at(self, case: Case) -> Value:
        return self.subject.value(self.position, case)

    def options(self, position: Value) -> list[tuple[Value, Value]]:
        """Each move, with the position after it."""
        if position not in self._options:
            moves, after = self.notion("moves", position), self.notion("options", position)
            self._options[position] = list(zip(moves, after, strict=True))
        return self._options[position]

    @cached_property
    def has_few_moves(self) -> bool:
        seen = self.subject.survey(self.subject.cases, lambda case: self.options(self.at(case)))
        return all(len(options) <= _FEW_MOVES for _, options in seen)

    def survey(self, cases: Sequence[Case], look: Callable[[Case], Value]) -> dict[Case, Value]:
        """As for the subject, where `look` asks for members. Fitting their inverse comes first."""
        seen = dict(self.subject.survey(cases, look)) if self._inverse else {}
        if not seen:
            raise NoProof
        return seen

    def member(self, position: Value, origin: Case) -> Case | None:
        """The case of the claim that has this position, if there is one."""
        key = position, tuple(origin[i] for i in self._idle)
        if key not in self._members:
            self._members[key] = None
            env = {**self.subject.env(origin), self._other: position}
            with suppress(Undefined):
                case = self.subject.search.interpreter.evaluate(self._inverse, env)
                if self.subject.allows(case) and self.at(case) == position:
                    self._members[key] = case
        return self._members[key]

    def arguments(self, position: str) -> list[str]:
        """What `member` finds, as text."""
        items = self._inverse.items if isinstance(self._inverse, Display) else ()
        return [self.subject.text(item, more={self._other: position}) for item in items]

    def membership(self, position: str) -> str:
        args = self.arguments(position)
        given = self.subject.text(self.subject.given, args)
        return f"{given} and {position} == {self.subject.text(self.position, args)}"

    def hypothesis(self, position: str) -> Lines:
        """The steps that apply the claim itself to a later position."""
        args = self.arguments(position)
        same = f"assert {position} == {self.subject.text(self.position, args)}"
        return [*([] if self._is_plain else [same]), self.subject.call(args)]

    def effects(self, move: Var, cases: Sequence[Case]) -> Lines:
        """What a move does to the sums in the claim, which the solver does not see unaided."""
        subject = self.subject
        after = self.arguments(f"{self.name}.play({self.start}, {move.name})")
        facts = []
        for node in walk.nodes(subject.show):
            if isinstance(node, Prim) and node.op == "sum" and has_lists(self.game.position):
                change = f"{subject.text(node)} - {subject.text(node, after)}"
                tree, run = subject.typed(change, move), subject.search.interpreter.evaluate
                options = ((c, m) for c in cases for m, _ in self.options(self.at(c)))
                rows = fitting.spread([{**subject.env(c), move: m} for c, m in options])
                changes = [[run(tree, row)] for row in rows]
                if rows and (amount := fitting.fit(subject.grammar(rows), changes, INT, 1)):
                    facts.append(f"{subject.text(node, after)} == {subject.text(node)} - {amount}")
        return [f"assert {fact}" for fact in facts]

    def measure(self, descents: Collection[tuple[Case, Case]]) -> str:
        """Something that falls from the first case of each pair to the second."""
        subject, own = self.subject, self.game.measure
        guesses = [subject.text(guess) for guess in sizes(subject.claim.free)]
        if own and own.body and not walk.is_recursive(own):
            stated = printed(own.body, {own.params[0]: self.start}, subject.names)
            guesses.insert(len(guesses) if has_lists(self.game.position) else 0, stated)
        return subject.falling(descents, guesses) or f"{self.name}.longest({self.start})"

    def fit_move(
        self, rows: Sequence[tuple[Env, Collection[Value]]], branches: int = 5
    ) -> str | None:
        """A formula for one of the good moves of each row."""
        rows = fitting.spread(rows)
        allowed = [moves for _, moves in rows]
        grammar = self.subject.grammar([env for env, _ in rows])
        return fitting.fit(
            grammar, allowed, self.game.move, min(2, branches) if self.has_few_moves else branches
        )

    def fit_choices(
        self, position: str, rows: Sequence[tuple[Env, Collection[Value]]]
    ) -> str | None:
        """A good move by the loop variables of `moves`: the solver cannot find `k` from `2**k`."""
        with suppress(*MISFITS):
            return self._choices(position, rows)
        return None

    def _choices(self, position: str, rows: Sequence[tuple[Env, Collection[Value]]]) -> str | None:
        names, listing = self.subject.names, self.game.moves.body
        texts: Texts = {var: var.name for var in rows[0][0]}
        inside: Texts = {**texts, self.game.moves.params[0]: position}
        while isinstance(listing, Let):
            inside = bound(listing.pattern, printed(listing.value, inside, names), inside)
            listing = listing.body
        if not isinstance(listing, Comprehension) or _is_linear(listing.element):
            return None
        loops, inside = heads(listing.clauses, inside, names)
        patterns = (clause.pattern for clause in listing.clauses if isinstance(clause, For))
        chosen = f"({', '.join(inside[v] for p in patterns for v in walk.variables_of(p))},)"
        move = printed(listing.element, inside, names)
        extra = [var for var in rows[0][0] if var not in self.subject.params]
        tree = self.subject.typed(f"[({chosen}, {move}) {' '.join(loops)}]", *extra)
        rows, run = fitting.spread(rows), self.subject.search.interpreter.evaluate
        allowed = [[c for c, m in run(tree, env) if m in good] for env, good in rows]
        grammar = self.subject.grammar([env for env, _ in rows])
        type_ = self.subject.typed(f"[{chosen} {' '.join(loops)}][0]", *extra).type
        formula = fitting.fit(grammar, allowed, type_, 3)
        test = f"if {chosen} == {formula}"
        return formula and f"{names.builtin('pick')}({move} {' '.join(loops)} {test})"

    def picked(self, move: str, test: str) -> str:
        """Any move from the start that passes a test, in which `{}` is the position after it."""
        wanted = test.replace("{}", f"{self.name}.play({self.start}, {move})")
        moves = f"{self.name}.moves({self.start})"
        return f"{self.subject.names.builtin('pick')}({move} for {move} in {moves} if {wanted})"

    def move_variable(self, wanted: str, others: Collection[str]) -> Var:
        return Var(self.game.move, self.subject.names.local(wanted, others))

    def in_words(self, move: str) -> str:
        """A move, after the author's own word for one: `take n % 4`."""
        word = self.game.play.params[1].name
        if self.game.play.body is self.game.play.params[1]:
            word = "move to"
        return f"{word if len(word) > 2 else 'play'} {tidy(move)}"

    @cached_property
    def _idle(self) -> list[int]:
        """The parameters that the position does not determine, which stay as they are."""
        used = set(walk.free_variables(self.position)) - set(self.subject.claim.tied)
        return [i for i, param in enumerate(self.subject.params) if param not in used]

    @cached_property
    def _read_off(self) -> dict[Var, str]:
        return dict(_projections(self.position, self._other.name))

    @cached_property
    def _is_plain(self) -> bool:
        nodes = walk.nodes(self.position)
        return not any(
            walk.free_variables(n)
            for n in nodes
            if not isinstance(n, Var | Display) and isinstance(n, Expr)
        )

    @cached_property
    def _inverse(self) -> Expr:
        subject, texts = self.subject, dict(self._read_off)
        texts.update({subject.params[i]: subject.own[i] for i in self._idle})
        if unknown := [i for i, param in enumerate(subject.params) if param not in texts]:
            sources: dict[Value, list[Case]] = {}
            for case, position in subject.survey(subject.cases, self.at):
                sources.setdefault(position, []).append(tuple(case[i] for i in unknown))
            positions = fitting.spread(list(sources))
            atoms = list(fitting.features(self._other.name, self.game.position, positions or [()]))
            type_ = TupleType(tuple(subject.params[i].type for i in unknown))
            found = fitting.fit(
                Grammar(atoms, subject.search.interpreter.meter, subject.constants),
                [sources[p] for p in positions],
                type_,
                3,
            )
            if found is None:
                raise NoProof
            texts.update({subject.params[i]: f"{found}[{k}]" for k, i in enumerate(unknown)})
        return subject.typed(f"({', '.join(texts[p] for p in subject.params)},)", self._other)


def _is_linear(move: Expr) -> bool:
    """Whether the solver can solve for the loop variables that give this move."""
    operations = (node.op for node in walk.nodes(move) if isinstance(node, Prim))
    return all(op in ("add", "sub", "not") for op in operations) and not walk.callees(move)


def _projections(position: Expr, text: str) -> Iterator[tuple[Var, str]]:
    if isinstance(position, Var):
        yield position, text
    elif isinstance(position, Display):
        for i, item in enumerate(position.items):
            yield from _projections(item, f"{text}[{i}]")
