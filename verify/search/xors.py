"""A game that is a sum of parts, each changed alone: its value is the xor of theirs."""

from collections.abc import Iterator, Sequence

from verify.engines.evaluate.cases import Case
from verify.language import walk
from verify.language.tree import Expr, Prim, Var
from verify.language.types import INT
from verify.language.values import Value
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, Lines, NoProof, block, tidy
from verify.search.options import claimed_grundy_value
from verify.search.outcomes import Plan
from verify.search.positions import OUTCOMES, Family, families

_MOST_PARTS = 5


def by_xor(subject: Conjecture) -> Iterator[Draft]:
    found, totals = families(subject), _xors(subject.show)
    if len(found) != 1 or not totals or len(_parts(totals[0])) > _MOST_PARTS:
        return
    family, total = found[0], totals[0]
    if family.game.misere or family.game.result:
        return
    game, start, text = family.name, family.start, subject.text(total)
    writer = _Writer(family, total)
    if claimed_grundy_value(found) is total:
        value, other = subject.names.local("value"), subject.names.local("m")
        values = (
            f"[{game}.grundy({game}.play({start}, {other})) for {other} in {game}.moves({start})]"
        )
        reach = writer.reaching(value, f"{game}.grundy({{}}) == {value}")
        steps = [
            *writer.every_move(f"{game}.grundy({{}}) != {text}"),
            *block(f"for {value} in range({text})", [*reach, f"assert {value} in {values}"]),
        ]
    elif _says_that_zero_loses(family, total):
        lost = [*writer.every_move(f"{game}.winning({{}})"), f"assert {game}.losing({start})"]
        won = [*writer.reaching("0", f"{game}.losing({{}})"), f"assert {game}.winning({start})"]
        steps = [*block(f"if {text} == 0", lost), *block("else", won)]
    else:
        return
    measure = subject.decreases(family.measure(writer.descents))
    yield Draft([measure, *steps], f"lower one part, so as to cancel the xor {tidy(text)}")


def xor_hints(lemma: Conjecture, args: Sequence[str]) -> Lines:
    """What helps the solver to see when the xor in a lemma is 0."""
    sides = ([lemma.text(side, args) for side in node.args] for node in _xors(lemma.show))
    return [_law(lemma, "xor_is_zero", *pair) for pair in sides]


def _xors(root: Expr) -> list[Prim]:
    return [node for node in walk.nodes(root) if isinstance(node, Prim) and node.op == "xor"]


def _parts(node: Expr) -> list[Expr]:
    if isinstance(node, Prim) and node.op == "xor":
        return [part for side in node.args for part in _parts(side)]
    return [node]


def _joins(node: Expr) -> list[Prim]:
    """The xors between `_parts`, outermost first."""
    if isinstance(node, Prim) and node.op == "xor":
        return [node, *(join for side in node.args for join in _joins(side))]
    return []


def _law(subject: Conjecture, name: str, *args: str) -> str:
    return f"{subject.names.library('bits', name)}({', '.join(args)})"


def _says_that_zero_loses(family: Family, total: Expr) -> bool:
    if any(call.function.name not in OUTCOMES for call in family.calls):
        return False
    subject = family.subject
    claimed = subject.survey(subject.cases, Plan(family).claimed)
    return all(values == [1 if subject.value(total, case) else -1] for case, values in claimed)


class _Writer:
    def __init__(self, family: Family, total: Expr) -> None:
        self.family, self.subject, self.total = family, family.subject, total
        self.descents: list[tuple[Case, Case]] = []
        self._options = family.survey(self.subject.cases, self._values_after)
        self._move = family.move_variable("move", ()).name
        self._after = self.subject.names.local("after_move")

    def every_move(self, fact: str) -> Lines:
        """A move changes one part, and so the xor."""
        subject, family = self.subject, self.family
        later, body = family.arguments(self._after), [self._play(self._move)]
        for join in reversed(_joins(self.total)):
            for changed, same in (join.args, join.args[::-1]):
                pair = subject.text(changed), subject.text(changed, later)
                body.append(_law(subject, "xor_is_one_to_one", *pair, subject.text(same)))
        body += [*family.hypothesis(self._after), f"assert {fact.format(self._after)}"]
        return block(f"for {self._move} in {family.name}.moves({family.start})", body)

    def reaching(self, target: str, fact: str) -> Lines:
        """Some part can be lowered so that the xor becomes `target`."""
        subject, total = self.subject, self.subject.text(self.total)
        change = subject.names.local("change")
        return [
            f"{change} = {target} ^ {total}",
            _law(subject, "xor_cancels", target, total),
            *self._lowering(self.total, change, [], target, fact),
        ]

    def _lowering(self, node: Expr, change: str, laws: Lines, target: str, fact: str) -> Lines:
        subject = self.subject
        if not (isinstance(node, Prim) and node.op == "xor"):
            move = self._move_to(node, lower := f"({subject.text(node)} ^ {change})")
            total = subject.text(self.total, self.family.arguments(self._after))
            return [
                f"{self._move} = {move}",
                self._play(self._move),
                f"assert {subject.text(node, self.family.arguments(self._after))} == {lower}",
                *laws,
                f"assert {total} == {target}",
                *self.family.hypothesis(self._after),
                f"assert {fact.format(self._after)}",
            ]
        left, right = map(subject.text, node.args)
        branches = [
            self._lowering(
                side, change, [*laws, _law(subject, law, left, right, change)], target, fact
            )
            for side, law in zip(node.args, ("xor_swaps", "xor_associates"), strict=True)
        ]
        lowers = _law(subject, "xor_lowers_one", left, right, change)
        return [
            *block(f"if {left} ^ {change} < {left}", branches[0]),
            *block("else", [lowers, *branches[1]]),
        ]

    def _play(self, move: str) -> str:
        return f"{self._after} = {self.family.name}.play({self.family.start}, {move})"

    def _values_after(self, case: Case) -> list[tuple[Value, list[int]]]:
        found = []
        for move, position in self.family.options(self.family.at(case)):
            if (member := self.family.member(position, case)) is None:
                raise NoProof
            self.descents.append((case, member))
            found.append((move, [self.subject.value(p, member) for p in _parts(self.total)]))
        return found

    def _move_to(self, part: Expr, value: str) -> str:
        """The move that gives one part a smaller value, and leaves the others."""
        subject, parts = self.subject, _parts(self.total)
        place, lower = parts.index(part), Var(INT, subject.names.local("lower"))
        rows = []
        for case, options in self._options.items():
            now = [subject.value(p, case) for p in parts]
            for v in range(now[place]):
                wanted = [*now[:place], v, *now[place + 1 :]]
                moves = [move for move, values in options if values == wanted]
                rows.append(({**subject.env(case), lower: v}, moves))
        if not (rows and all(moves for _, moves in rows)):
            raise NoProof
        if formula := self.family.fit_move(rows):
            return subject.text(subject.typed(formula, lower), more={lower: value})
        family, m = self.family, subject.names.local("m")
        later = family.arguments(f"{family.name}.play({family.start}, {m})")
        tests = [
            f"{subject.text(p, later)} == ({value if p is part else subject.text(p)})"
            for p in parts
        ]
        return family.picked(m, " and ".join(tests))
