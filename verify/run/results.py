"""A claim's findings and its lemmas' verdicts, as its entry in the report."""

from collections.abc import Sequence
from dataclasses import replace

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.enumeration import Tally
from verify.engines.evaluate.replay import FalseStep
from verify.explain import surprises
from verify.explain.corrections.culprits import corrected
from verify.explain.definitions import definitions
from verify.explain.findings import Findings, first_flaw
from verify.explain.hints import hints, silent_loops
from verify.kernel import verdicts
from verify.kernel.theorems import Theorem
from verify.language import walk
from verify.language.claims import BadClaim, Claim
from verify.language.values import brief_value, to_json
from verify.lessons.tied_claim import Tied
from verify.report.record import ClaimResult, Failure
from verify.report.words import assignments, count


def error_result(claim: Claim | BadClaim, message: str) -> ClaimResult:
    return replace(_blank(claim), verdict="error", message=message)


def result(
    tied: Tied, findings: Findings, theorem: Theorem | None, lemmas: Sequence[ClaimResult]
) -> tuple[ClaimResult, list[str]]:
    """The entry, and any faults of `verify` that it shows."""
    claim, tally = tied.claim, findings.tally
    false_step = first_flaw(findings)
    evidence = verdicts.Evidence(
        broken=bool(tally.broken) or findings.vacuous,
        refuted=tally.refutation is not None,
        flawed=false_step is not None,
        satisfied=tally.satisfied,
        cases=tally.cases,
        enumerated=tally.complete and not tally.dropped,
        derived=findings.derived,
    )
    of_lemmas = [lemma.verdict for lemma in lemmas]
    verdict = verdicts.verdict(claim, theorem, evidence, of_lemmas)
    faults = [f"{claim.id}: {fault}" for fault in findings.faults]
    if verdicts.is_contradiction(theorem, evidence):
        faults.append(f"{claim.id} is both proved and {verdict}; please report this")
    own = [claim.cited] if claim.cited and verdict != "proved" else []
    entry = replace(
        _blank(claim),
        verdict=verdict,
        cases=tally.cases,
        range=_range(claim, tally),
        enumerated_by=tally.engine,
        method=findings.method if verdict == "proved" or claim.proof or findings.derived else None,
        strategy=findings.strategy,
        proof=findings.proof,
        steps=tuple(findings.steps),
        lemmas=findings.lemmas,
        cited=tuple(dict.fromkeys([*own, *(name for lemma in lemmas for name in lemma.cited)])),
        passages=tied.passages,
        outcome_map=findings.outcome_map,
        board=findings.board,
        step_boards=findings.step_boards,
        definitions=definitions(claim),
    )
    if verdict in ("refuted", "flawed"):
        entry = corrected(_with_failure(entry, tied, findings, false_step), tied, findings)
    else:
        entry = replace(entry, message=_message(entry, findings, lemmas))
    entry = replace(entry, ok=_as_expected(claim, entry))
    return replace(entry, notes=tuple(_notes(claim, entry, findings))), faults


def _blank(claim: Claim | BadClaim) -> ClaimResult:
    expected, statement = (
        (claim.expect, claim.statement) if isinstance(claim, Claim) else ("proved", "")
    )
    place = claim.span.source.name, claim.span.line
    return ClaimResult(
        claim.id, *place, claim.name, claim.title, "unknown", expected, False, statement=statement
    )


def _as_expected(claim: Claim, entry: ClaimResult) -> bool:
    better = entry.verdict == "proved" and claim.expect in ("checked", "cited")
    return (better or entry.verdict == claim.expect) and claim.at in (None, entry.step)


def _with_failure(
    entry: ClaimResult, tied: Tied, findings: Findings, false_step: tuple[Case, FalseStep] | None
) -> ClaimResult:
    claim, tally = tied.claim, findings.tally
    case, failure, sentences, label = (), findings.failure, [], None
    if tally.refutation:
        case = tally.refutation.case
        # Not from `failure`: there is none if the process that was to explain it died.
        free = {
            p.name: brief_value(tally.refutation.case[i], p.type) for i, p in enumerate(claim.free)
        }
        cause = f"undefined{_at(free)}: {tally.refutation.cause}" if tally.refutation.cause else ""
        sentences += [f"The claim is {cause or f'false{_at(free)}'}.", findings.blame]
    if false_step:
        false = false_step[1]
        step = list(walk.all_steps(claim.proof))[false.step]
        label, name = step.label, f'"{step.label}"' if step.label else f"at {step.span}"
        fails = f"step {name} fails{_at(false.where)}{false.cause and f': {false.cause}'}."
        if tally.refutation:
            sentences.append(f"The {fails}")
        else:
            case = false_step[0]
            holds = f"The claim holds on {_all(tally.cases)}, but the" if tally.cases else "The"
            sentences.append(f"{holds} {fails}")
        if not (failure and failure.passage and failure.passage.values):
            passage = tied.step_passages.get(step.quote) if step.quote else None
            failure = Failure(
                step.span.source.name, step.span.line, false.text, false.values, passage
            )
    values = dict(zip([*claim.tied, *claim.free], [*tied.values, *case], strict=True))
    return replace(
        entry,
        counterexample={param.name: to_json(values[param], param.type) for param in claim.params},
        step=label,
        failure=failure,
        message=" ".join(filter(None, sentences)),
    )


def _message(entry: ClaimResult, findings: Findings, lemmas: Sequence[ClaimResult]) -> str:
    tally = findings.tally
    if entry.verdict == "error":
        cause = tally.broken or "nothing satisfies `given`, so the claim says nothing"
        return f"{cause[0].upper()}{cause[1:]}."
    if entry.verdict == "proved":
        finite = entry.method == "evaluation"
        return "Proved by evaluating every case." if finite else "Proved for all values."
    if entry.verdict == "cited":
        return f"Proved except for what it cites: {'; '.join(entry.cited)}."
    weak = [lemma for lemma in lemmas if lemma.verdict not in ("proved", "cited")]
    reasons = [f"the lemma {lemma.name} is {_standing(lemma)}" for lemma in weak]
    if findings.open_part and not findings.derived:
        reasons.insert(0, findings.open_part)
    why = f": {'; '.join(reasons)}" if reasons else ""
    if entry.verdict == "checked":
        return f"True on {_all(tally.cases)}, but not proved{why}."
    if tally.dropped and tally.cases:
        return f"{_dropped(tally)} It is not proved{why}."
    if tally.stopped:
        done = f" after {count(tally.cases, 'case')}" if tally.cases else ""
        advice = "; `budget=` raises it" if "work" in tally.stopped else ""
        return f"Enumeration stopped{done}: {tally.stopped}{advice}. It is not proved{why}."
    if tally.undecided:
        return f"Enumeration cannot decide it: {tally.undecided}. It is not proved{why}."
    missing = "be evaluated" if tally.satisfied else "be found that satisfies `given`"
    return f"No case could {missing}, so nothing was checked; name one with `check=`."


def _standing(lemma: ClaimResult) -> str:
    return {"error": "in error", "checked": "only checked"}.get(lemma.verdict, lemma.verdict)


def _notes(claim: Claim, entry: ClaimResult, findings: Findings) -> list[str]:
    tally, notes = findings.tally, [*findings.tally.notes, *findings.notes]
    if entry.verdict in ("proved", "cited") and tally.stopped:
        notes.append(f"Not every case was enumerated: {tally.stopped}.")
    if entry.verdict in ("proved", "cited") and tally.dropped:
        notes.append(_dropped(tally))
    if tally.left_out and entry.verdict in ("checked", "unknown"):
        notes.append(f"{count(tally.left_out, 'small case')} took too much work to evaluate.")
    if not entry.ok and entry.verdict == claim.expect:
        notes.append(f'The step that was expected to fail is "{claim.at}".')
    if not entry.ok and entry.verdict in ("refuted", "flawed", "error"):
        notes += hints(claim)
        notes += dict.fromkeys(
            surprises.zero_quotients(claim, tally.refutation.case if tally.refutation else None)
        )
    if not tally.satisfied and not tally.broken:
        notes += surprises.undefined_given(claim)
    if entry.verdict != "error":
        notes += surprises.set_order(claim)
    if not entry.ok and entry.verdict in ("checked", "unknown") and not findings.derived:
        notes += dict.fromkeys(silent_loops(claim))
    return notes


def _range(claim: Claim, tally: Tally) -> str:
    if not claim.free:
        return "the one case"
    if claim.check is None or tally.dropped:
        return "small cases"
    return f"small cases and {' '.join(claim.check.span.text.split())}"


def _dropped(tally: Tally) -> str:
    tried = count(tally.cases, "other case")
    return f"No case of `check=` satisfies `given`, so it was tried on only {tried}."


def _all(cases: int) -> str:
    return "its one case" if cases == 1 else f"all {cases:,} cases"


def _at(values: dict[str, str]) -> str:
    return f" at {assignments(values)}" if values else ""
