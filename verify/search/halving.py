"""A rule that reads a heap in binary. What a move does to it goes by induction on halves."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from verify.engines.evaluate.cases import Case
from verify.language import walk
from verify.language.tree import Prim, Var
from verify.language.types import INT
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, Lines, NoProof, all_of, block, when
from verify.search.induction import by_induction, recursive_calls
from verify.search.options import claimed_grundy_value
from verify.search.outcomes import Goal, Plan
from verify.search.positions import OUTCOMES, Family, families

_HEAPS = 64
_AT_ONCE = Draft([], "")


def by_halving(subject: Conjecture) -> Iterator[Draft]:
    found = families(subject)
    if len(found) != 1 or [param.type for param in subject.params] != [INT]:
        return
    game, calls = found[0].game, found[0].calls
    bodies = [call.function.body for call in recursive_calls(subject.show)]
    rule = [subject.show, *(f.body for f in walk.callees(subject.show) if not f.game)]
    if not (_uses({"floordiv", "shr"}, *bodies) or _uses({"bitand", "bitor"}, *rule)):
        return
    is_rule = claimed_grundy_value(found) or all(call.function.name in OUTCOMES for call in calls)
    if is_rule and game.move == INT and not (game.result or game.misere):
        yield _Writer(found[0]).draft()


def _uses(operations: set[str], *roots: object) -> bool:
    return any(isinstance(node, Prim) and node.op in operations for node in walk.nodes(*roots))


class _Writer:
    """A heap's value is its claimed Grundy value; or 0 where it is lost, and 1 elsewhere."""

    def __init__(self, family: Family) -> None:
        self.family, self.subject = family, family.subject
        self.claimed = claimed_grundy_value([family])
        self.variables = [Var(INT, self.subject.names.top_level(x)) for x in ("step", "target")]
        self.n, self.move, self.target = self.subject.own[0], *(v.name for v in self.variables)
        self.given = self.subject.text(self.subject.given)
        self.heaps = self.subject.cases[:_HEAPS]
        self.helpers: tuple[str, ...] = ()

    def draft(self) -> Draft:
        subject, game, n, move = self.subject, self.family.name, self.n, self.move
        changes, reaches, after = self._changes(), self._reaches(), self._after(n, move)
        played = f"{game}.play({self.family.start}, {move})"
        head = f"for {move} in {self._moves(n)}"
        every = [changes.call([n, move]), subject.call([after])]
        chosen = self.family.picked(move, self._hits(n, self.target))
        some = [reaches.call([n, self.target]), f"{move} = {chosen}", subject.call([after])]
        if self.claimed:
            value, own = f"{game}.grundy({played})", self._value(n)
            some += [
                f"assert {value} == {self.target}",
                f"assert {self.target} in [{value} {head}]",
            ]
            steps = [
                *block(head, [*every, f"assert {value} != {own}"]),
                *block(f"for {self.target} in range({own})", some),
                self._natural.call([n]),
                self._least_missing(value, head).call([n, own]),
            ]
        else:
            lost = block(head, [*every, f"assert {game}.winning({played})"])
            won = [f"{self.target} = 0", *some, f"assert {game}.losing({played})"]
            steps = [*block(f"if {self._value(n)} == 0", lost), *block("else", won)]
        words = f"induction on {n}; the good move is found from that for {n} // 2"
        return Draft([subject.decreases(n), *steps], words, self.helpers)

    def _value(self, n: str) -> str:
        if self.claimed:
            return self.subject.text(self.claimed, [n])
        return f"(0 if {Plan(self.family).demands(Goal(-1, 1), [n])} else 1)"

    def _moves(self, n: str) -> str:
        return f"{self.family.name}.moves({self.subject.text(self.family.position, [n])})"

    def _after(self, n: str, move: str) -> str:
        position = self.subject.text(self.family.position, [n])
        return self.family.arguments(f"{self.family.name}.play({position}, {move})")[0]

    def _hits(self, n: str, target: str) -> str:
        return f"{self._value(self._after(n, self.move))} == {target}"

    def _lemma(
        self, name: str, title: str, more: Sequence[Var], given: str, show: str, cases: list[Case]
    ) -> Conjecture:
        context = self.subject.knowing(self.helpers)
        return context.lemma(name, title, [*self.subject.params, *more], given, show, cases)

    def _prove(self, lemma: Conjecture, drafts: Iterable[Draft]) -> Conjecture:
        self.helpers = lemma.settle(drafts, self.subject).helpers
        return lemma

    @cached_property
    def _natural(self) -> Conjecture:
        show = f"{self._value(self.n)} >= 0"
        lemma = self._lemma("natural", "No value is negative.", [], self.given, show, self.heaps)
        return self._prove(lemma, chain(lemma.drafts(by_induction), [_AT_ONCE]))

    def _changes(self) -> Conjecture:
        family, n, move, after = self.family, self.n, self.move, self._after(self.n, self.move)
        lost = [] if self.claimed else [f"{self._value(n)} == 0"]
        signs: Lines = []
        for half in (f"{n} // 2", f"{after} // 2") if self.claimed else ():
            signs += when(
                self.subject.text(self.subject.given, [half]), [self._natural.call([half])]
            )
        lemma = self._lemma(
            "changes",
            "Every move changes the value.",
            self.variables[:1],
            all_of([self.given, f"{move} in {self._moves(n)}", *lost]),
            f"{self._value(after)} != {self._value(n)}",
            [(*case, m) for case in self.heaps for m, _ in family.options(family.at(case))],
        )
        args = [f"{n} // 2", f"{move} // 2"]
        steps = [
            lemma.decreases(n),
            *signs,
            *when(f"{n} > 0 and {lemma.text(lemma.given, args)}", [lemma.call(args)]),
        ]
        return self._prove(lemma, [Draft(steps, "")])

    def _reaches(self) -> Conjecture:
        n, target, value = self.n, self.target, self.subject.typed(self._value(self.n))
        lemma = self._lemma(
            "reaches",
            "Some move reaches each smaller value.",
            self.variables[1:],
            all_of([self.given, f"0 <= {target} < {self._value(n)}"]),
            f"any({self._hits(n, target)} for {self.move} in {self._moves(n)})",
            [(*case, v) for case in self.heaps for v in range(self.subject.value(value, case))],
        )
        drafts = (self._from_half(lemma, lower) for lower in (f"{target} - 1", target))
        return self._prove(lemma, filter(None, drafts))

    def _from_half(self, lemma: Conjecture, lower: str) -> Draft | None:
        """Fit the move to that for half the heap, and fit another where there is none."""
        n, move, word = self.n, self.move, lemma.names.builtin
        args, half = [f"{n} // 2", lower], Var(INT, lemma.names.local("half"))
        applies = f"{n} > 0 and {lemma.text(lemma.given, args)}"

        def good(heap: str, wanted: str) -> str:
            return f"{move} for {move} in {self._moves(heap)} if {self._hits(heap, wanted)}"

        both = lemma.typed(f"[{good(n, self.target)}], [{good(*args)}] if {applies} else []")
        seen = dict(lemma.survey(lemma.cases, lambda case: lemma.value(both, case)))
        if not all(own for own, _ in seen.values()):
            raise NoProof
        envs = {
            case: {self.subject.params[0]: case[0], self.variables[1]: case[1]} for case in seen
        }
        stepped = [({**envs[c], half: h}, own) for c, (own, halves) in seen.items() for h in halves]
        based = [(envs[case], own) for case, (own, halves) in seen.items() if not halves]
        formulas = [self.family.fit_move(rows, 3) if rows else None for rows in (stepped, based)]
        if not all(formulas):
            return None
        step = [
            lemma.call(args),
            f"{half.name} = {word('pick')}({good(*args)})",
            f"{word('witness')}({formulas[0]})",
        ]
        steps = [
            lemma.decreases(n),
            *block(f"if {applies}", step),
            *block("else", [f"{word('witness')}({formulas[1]})"]),
        ]
        return Draft(steps, "")

    def _least_missing(self, value: str, loop: str) -> Conjecture:
        """What a Grundy value is, apart from the rule, whose arithmetic would swamp the solver."""
        target, lower = self.target, self.subject.names.local("lower")
        given = [
            f"{self.given} and {target} >= 0",
            f"all({value} != {target} {loop})",
            f"all({lower} in [{value} {loop}] for {lower} in range({target}))",
        ]
        title = "The Grundy value is the least that no move reaches."
        show = f"{self.family.name}.grundy({self.family.start}) == {target}"
        lemma = self._lemma("mex", title, self.variables[1:], all_of(given), show, [])
        return self._prove(lemma, [_AT_ONCE])
