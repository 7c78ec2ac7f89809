"""A rule that reads a heap in binary. What a move does to it goes by induction on halves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from verify.evaluate.cases import Case
from verify.language import walk
from verify.language.tree import Prim, Var
from verify.language.types import INT
from verify.search.drafts import Draft, Lines, NoProof, all_of, block, when
from verify.search.families import OUTCOMES, Family, families
from verify.search.induction import by_induction, recursive_calls
from verify.search.options import claimed_grundy_value
from verify.search.outcomes import Goal, Plan
from verify.search.subject import Subject

_HEAPS = 64


def by_halving(subject: Subject) -> Iterator[Draft]:
    found = families(subject)
    if len(found) != 1 or [p.type for p in subject.params] != [INT] or not _reads_bits(subject):
        return
    family = found[0]
    if family.game.move != INT or family.game.result or family.game.misere:
        return
    game, start = family.name, family.start
    is_grundy = claimed_grundy_value(found) is not None
    if not (is_grundy or all(call.function.name in OUTCOMES for call in family.calls)):
        return
    rule = _Rule(family, *(Var(INT, subject.names.top_level(name)) for name in ("step", "target")))
    changes, reaches = rule.changes(), rule.reaches()
    n, move, value = subject.own[0], rule.move.name, rule.target.name
    after = rule.after(n, move)
    played = f"{game}.play({start}, {move})"
    differs = (
        f"{game}.grundy({played}) != {rule.value(n)}" if is_grundy else f"{game}.winning({played})"
    )
    every = [changes[0].call([n, move]), subject.call([after]), f"assert {differs}"]
    chosen = family.picked(move, f"{rule.value(after)} == {value}")
    some = [reaches[0].call([n, value]), f"{move} = {chosen}", subject.call([after])]
    loop = block(f"for {move} in {game}.moves({start})", every)
    helpers = changes[1].helpers + reaches[1].helpers
    if is_grundy:
        least = rule.least_missing()
        values = f"[{game}.grundy({played}) for {move} in {game}.moves({start})]"
        some += [f"assert {game}.grundy({played}) == {value}", f"assert {value} in {values}"]
        steps = [*loop, *block(f"for {value} in range({rule.value(n)})", some)]
        steps.append(rule.natural[0].call([n]))
        steps.append(least[0].call([n, rule.value(n)]))
        helpers += least[1].helpers
    else:
        won = [f"{value} = 0", *some, f"assert {game}.losing({played})"]
        steps = [*block(f"if {rule.value(n)} == 0", loop), *block("else", won)]
    words = f"induction on {n}; the good move is found from that for {n} // 2"
    yield Draft([subject.decreases(n), *steps], words, helpers)


def _reads_bits(subject: Subject) -> bool:
    bodies = [call.function.body for call in recursive_calls(subject.show)]
    halves = any(isinstance(n, Prim) and n.op in ("floordiv", "shr") for n in walk.nodes(*bodies))
    nodes = walk.nodes(subject.show, *(f.body for f in walk.callees(subject.show) if not f.game))
    return halves or any(isinstance(n, Prim) and n.op in ("bitand", "bitor") for n in nodes)


@dataclass
class _Rule:
    """The claimed Grundy value; for a claim about outcomes, 0 where it is lost and 1 elsewhere."""

    family: Family
    move: Var
    target: Var

    def value(self, n: str) -> str:
        if claimed := claimed_grundy_value([self.family]):
            return self.family.subject.text(claimed, [n])
        return f"(0 if {Plan(self.family).demands(Goal(-1, 1), [n])} else 1)"

    def moves(self, n: str) -> str:
        return f"{self.family.name}.moves({self.family.subject.text(self.family.position, [n])})"

    def after(self, n: str, move: str) -> str:
        position = self.family.subject.text(self.family.position, [n])
        return self.family.arguments(f"{self.family.name}.play({position}, {move})")[0]

    @cached_property
    def natural(self) -> tuple[Subject, Draft]:
        subject = self.family.subject
        given, show = subject.text(subject.given), f"{self.value(subject.own[0])} >= 0"
        title = "No value is negative."
        lemma = subject.lemma("natural", title, subject.params, given, show, subject.cases)
        return lemma, lemma.settle(chain(lemma.drafts(by_induction), [Draft([], "")]), subject)

    def least_missing(self) -> tuple[Subject, Draft]:
        """What a Grundy value is, apart from the rule, whose arithmetic would swamp the solver."""
        family, subject = self.family, self.family.subject
        move, target, lower = self.move.name, self.target.name, subject.names.local("lower")
        value = f"{family.name}.grundy({family.name}.play({family.start}, {move}))"
        loop = f"for {move} in {self.moves(subject.own[0])}"
        given = [
            f"{subject.text(subject.given)} and {target} >= 0",
            f"all({value} != {target} {loop})",
            f"all({lower} in [{value} {loop}] for {lower} in range({target}))",
        ]
        title = "The Grundy value is the least that no move reaches."
        show = f"{family.name}.grundy({family.start}) == {target}"
        lemma = subject.lemma("mex", title, [*subject.params, self.target], all_of(given), show, [])
        return lemma, lemma.settle([Draft([], "")], subject)

    def changes(self) -> tuple[Subject, Draft]:
        subject, family = self.family.subject, self.family
        n, move = subject.own[0], self.move.name
        given, after = (
            [subject.text(subject.given), f"{move} in {self.moves(n)}"],
            self.after(n, move),
        )
        steps: Lines = []
        context = subject
        if claimed_grundy_value([family]):
            natural, proved = self.natural
            context = subject.knowing(proved)
            for half in (f"{n} // 2", f"{after} // 2"):
                steps += when(subject.text(subject.given, [half]), [natural.call([half])])
        else:
            given.append(f"{self.value(n)} == 0")
        lemma = context.lemma(
            "changes",
            "Every move changes the value.",
            [*subject.params, self.move],
            all_of(given),
            f"{self.value(after)} != {self.value(n)}",
            [(*case, m) for case in self._cases() for m, _ in family.options(family.at(case))],
        )
        args = [f"{n} // 2", f"{move} // 2"]
        steps += when(f"{n} > 0 and {lemma.text(lemma.given, args)}", [lemma.call(args)])
        return lemma, lemma.settle([Draft([lemma.decreases(n), *steps], "")], subject)

    def reaches(self) -> tuple[Subject, Draft]:
        subject, n, move = self.family.subject, self.family.subject.own[0], self.move.name
        target, value = self.target.name, subject.typed(self.value(n))
        lemma = subject.lemma(
            "reaches",
            "Some move reaches each smaller value.",
            [*subject.params, self.target],
            all_of([subject.text(subject.given), f"0 <= {target} < {self.value(n)}"]),
            f"any({self._hits(n, move, target)} for {move} in {self.moves(n)})",
            [(*case, v) for case in self._cases() for v in range(subject.value(value, case))],
        )
        drafts = (self._from_half(lemma, lower) for lower in (f"{target} - 1", target))
        return lemma, lemma.settle(filter(None, drafts), subject)

    def _cases(self) -> Sequence[Case]:
        return self.family.subject.cases[:_HEAPS]

    def _hits(self, n: str, move: str, target: str) -> str:
        return f"{self.value(self.after(n, move))} == {target}"

    def _from_half(self, lemma: Subject, lower: str) -> Draft | None:
        """Fit the move to that for half the heap, and fit another where there is none."""
        n, target, move = *lemma.own, self.move.name
        args, half = [f"{n} // 2", lower], Var(INT, lemma.names.local("half"))
        applies = f"{n} > 0 and {lemma.text(lemma.given, args)}"

        def good(heap: str, wanted: str) -> str:
            return f"{move} for {move} in {self.moves(heap)} if {self._hits(heap, move, wanted)}"

        both = lemma.typed(f"[{good(n, target)}], [{good(*args)}] if {applies} else []")
        seen = dict(lemma.survey(lemma.cases, lambda case: lemma.value(both, case)))
        variables = (*self.family.subject.params, self.target)
        envs = {case: dict(zip(variables, case, strict=True)) for case in seen}
        stepped = [({**envs[c], half: h}, own) for c, (own, halves) in seen.items() for h in halves]
        based = [(envs[case], own) for case, (own, halves) in seen.items() if not halves]
        if not all(own for own, _ in seen.values()):
            raise NoProof
        formulas = [self.family.fit_move(rows, 3) if rows else None for rows in (stepped, based)]
        if not all(formulas):
            return None
        word = lemma.names.builtin
        step = [lemma.call(args), f"{half.name} = {word('pick')}({good(*args)})"]
        steps = [
            *block(f"if {applies}", [*step, f"{word('witness')}({formulas[0]})"]),
            *block("else", [f"{word('witness')}({formulas[1]})"]),
        ]
        return Draft([lemma.decreases(n), *steps], "")
