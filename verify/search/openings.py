"""A win by the first move: it leads into a lost family, or any answer to it can be stolen."""

from collections.abc import Iterator

from verify.engines.evaluate.cases import Case
from verify.language import walk
from verify.language.tree import Prim
from verify.language.values import Value
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, NoProof, when
from verify.search.outcomes import Goal, Plan, by_outcomes
from verify.search.positions import OUTCOMES, Family, families, solved_calls


def by_stealing(subject: Conjecture) -> Iterator[Draft]:
    family, wins, cases = _claimed_wins(subject)

    def trials(case: Case) -> list[Value]:
        options = family.options(family.at(case))
        return [move for move, left in options if set(family.options(left)) <= set(options)]

    rows = []
    for case, moves in subject.survey(cases, trials):
        if not moves:
            return
        rows.append((subject.env(case), moves))
    if rows and (trial := family.fit_move(rows)):
        steal = subject.names.library("stealing", "steal")
        words = f"strategy stealing: {family.in_words(trial)}, or else the reply that beats it"
        yield Draft(when(wins, [f"{steal}({family.name}, {family.start}, {trial})"]), words)


def by_opening(subject: Conjecture) -> Iterator[Draft]:
    for family, wins, move in _openings(subject):
        left = f"{family.name}.play({family.start}, {move})"
        lemma = subject.lemma(
            "leaves_a_loss",
            "The opening move leaves a lost position.",
            subject.params,
            f"{subject.text(subject.given)} and {wins}",
            f"{family.name}.losing({left})",
            subject.cases,
        )
        proved = lemma.settle(by_outcomes(lemma), subject)
        steps = when(wins, [lemma.call(subject.own)])
        yield Draft(steps, f"{family.in_words(move)}; then, {proved.strategy}", proved.helpers)


def _openings(subject: Conjecture) -> Iterator[tuple[Family, str, str]]:
    """The move that the claim names; or one that wins on small cases."""
    calls = solved_calls(subject.show)
    for node in walk.nodes(subject.show):
        if isinstance(node, Prim) and node.op == "in" and [node.args[1]] == calls:
            yield from ((f, "True", subject.text(node.args[0])) for f in families(subject))
            return
    family, wins, cases = _claimed_wins(subject)
    seen = subject.survey(cases, lambda case: family.notion("winning_moves", family.at(case)))
    rows = [(subject.env(case), moves) for case, moves in seen]
    if len(rows) > 2 and all(moves for _, moves in rows) and (move := family.fit_move(rows, 1)):
        yield family, wins, move


def _claimed_wins(subject: Conjecture) -> tuple[Family, str, list[Case]]:
    """For a claim that only ever says that a position is not lost: when it says so."""
    found = families(subject)
    if len(found) != 1 or any(call.function.name not in OUTCOMES for call in found[0].calls):
        raise NoProof
    plan = Plan(found[0])
    claimed = dict(subject.survey(subject.cases, plan.claimed))
    if any(1 not in values for values in claimed.values()):
        raise NoProof
    cases = [case for case, values in claimed.items() if -1 not in values]
    return found[0], plan.demands(Goal(1, 0)), cases
