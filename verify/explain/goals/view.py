"""An open obligation as the goals that a report shows."""

from dataclasses import replace

from verify.explain.goals.narrowing import Ask, Part, among, open_parts, valued
from verify.explain.goals.wording import known, written
from verify.kernel.steps import Demand
from verify.language import build
from verify.language.claims import Inline, Pick, Use, Witness
from verify.language.obligations import Answer, Fact
from verify.language.tree import Let, Quantifier
from verify.report.record import OpenGoal
from verify.report.words import shorten

_MOST_FACTS = 40
_LONGEST = 400  # characters in one fact


def parts_of(demand: Demand, answer: Answer, ask: Ask) -> list[Part]:
    whole = Part(demand.premises, demand.goal, answer)
    match demand.step:
        case Use(claim=id_) if isinstance(demand.goal, Let):
            whole = replace(whole, words=(_given_of(id_),))
        case Use(claim=id_):  # the induction hypothesis
            given, *falls = build.conjuncts(demand.goal)
            pieces = [whole.then(given, words=_given_of(id_))]
            pieces += [
                whole.then(f, Fact(given), words="the measure of the induction") for f in falls
            ]
            return among(pieces, ask) or [whole]
        case Inline(name=name):
            whole = replace(whole, words=(_given_of(name),))
        case Pick() if isinstance(demand.goal, Quantifier) and not demand.goal.universal:
            whole = replace(whole, words=("that there is something to pick",))
        case Witness() if not (isinstance(demand.goal, Quantifier) and demand.goal.universal):
            whole = replace(whole, words=("that these values are a witness",))
    return open_parts(whole, ask)


def shown(part: Part) -> OpenGoal:
    values = [written(value, part.texts) for value in valued(part.goal)]
    facts = [shorten(fact, _LONGEST) for fact in dict.fromkeys(known(part.premises, part.texts))]
    if (more := len(facts) - _MOST_FACTS) > 0:
        facts[_MOST_FACTS // 4 : _MOST_FACTS // 4 + more] = [f"... and {more} more"]
    return OpenGoal(
        goal=shorten(", ".join(values) or written(part.goal, part.texts), _LONGEST),
        part=", ".join([*part.words, *(["that it has a value"] if values else [])]),
        known=tuple(facts),
        reason="gave up" if part.answer.gave_up else "unsupported",
    )


def _given_of(id_: str) -> str:
    return f"the `given` of `{id_.rpartition('::')[2]}`"
