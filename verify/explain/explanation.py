"""Saying where and why a claim is false, and who wins the positions that it is about.

The verdict is known by now. Each part has a count of steps, and is left out if it needs more.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.enumeration import Refutation, Tally, budget_of
from verify.explain.boards import boards
from verify.explain.case_runner import NO_VALUE, CaseRunner, source_of
from verify.explain.causes import Cause, causes, false_assertion
from verify.explain.failure_pattern import failure_pattern
from verify.explain.findings import Change, Findings, first_flaw
from verify.explain.outcome_maps import outcome_map, subject_of
from verify.explain.shrinking import GiveUp, shrink
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import Call, Const, Display, Expr, Prim, Var
from verify.language.types import BOOL, INT
from verify.language.values import brief_value
from verify.lessons.tied_claim import Tied
from verify.report.record import Board, Failure, Passage
from verify.report.words import shorten

_REPLAY_STEPS = 1_000_000  # as many as a solver's model gets by default
_SHRINKING_STEPS = 600_000
_ONE_CANDIDATE_SHARE = 4  # of those, so that a costly candidate leaves some for the others
_CAUSE_STEPS = 500_000
_BLAME_SHARE = 10  # of the claim's budget
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge", "in")
_LONGEST_NAME = 40
_MOST_VALUES = 6  # added to those of the names in scope


def explain(
    tied: Tied, findings: Findings, lemmas: Mapping[str, Claim], recheck: Callable[[Change], bool]
) -> None:
    """`recheck` says whether the claim, checked afresh with another value, holds."""
    claim, tally = tied.claim, findings.tally
    subject = subject_of(claim)
    if tally.broken or not (tally.refutation or tally.false_steps or subject):
        return
    runner = CaseRunner(claim, lemmas)
    _shrink_false_steps(runner, findings)
    if tally.refutation:
        _explain_refutation(tied, findings, runner, tally.refutation)
    _explain_flaw(findings, runner)
    if subject:
        findings.outcome_map = outcome_map(*subject, runner, tally)
    if tally.refutation and claim.expect != "refuted" and (tied.readings or tied.formulas):
        from verify.explain.corrections.search import corrections

        blamed = findings.failure.passage if findings.failure else None
        seen = tally.outcomes | runner.outcomes
        findings.changes = corrections(tied, tally.refutation, seen, blamed, recheck)


def _explain_refutation(
    tied: Tied, findings: Findings, runner: CaseRunner, first: Refutation
) -> None:
    claim, tally = tied.claim, findings.tally
    refutation, replayed = first, False
    with runner.within(_REPLAY_STEPS):  # native code may have found it, in a far larger game
        replayed = runner.tally(first.case).refutation is not None
    if replayed and claim.free:
        refutation = tally.refutation = _smaller_refutation(runner, tally, first)
    env, part = runner.env(refutation.case), build.conjuncts(claim.show)[refutation.part]
    values = {param.name: brief_value(env[param], param.type) for param in claim.params}
    if replayed and not refutation.cause:
        cause = Cause(part, env, truth=False)
        values = _with_operands(values, cause, runner)
        _show_first(_boards(cause, runner), findings)
    if claim.free and (shape := failure_pattern(runner, tally.outcomes, refutation.case)):
        findings.notes.append(shape)
    passage, findings.blame = _blame(tied, runner, refutation.case)
    span = claim.show.span if part.span.source.generated or not part.span.text else part.span
    findings.failure = Failure(span.source.name, span.line, span.text, values, passage)


def _explain_flaw(findings: Findings, runner: CaseRunner) -> None:
    if not (flaw := first_flaw(findings)):
        return
    (case, false), cause = flaw, None
    with runner.within(_REPLAY_STEPS):
        env = runner.env(case)
        cause = false_assertion(false, runner.claim, runner.lemmas, env, runner.interpreter)
    if cause:
        values = _with_operands(false.values, cause, runner)
        findings.tally.false_steps[false.step] = case, replace(false, values=values)
        findings.step_boards = _boards(cause, runner)
        if not findings.board:
            _show_first(findings.step_boards, findings)


def _boards(failure: Cause, runner: CaseRunner) -> tuple[Board, ...]:
    found: list[Board] = []
    with runner.within(_CAUSE_STEPS):
        found = boards(failure, runner.interpreter, runner.claim.proof)
    return tuple(found)


def _show_first(found: tuple[Board, ...], findings: Findings) -> None:
    if found:
        findings.notes += [board.caption for board in found]
        findings.board = found[0]


def _smaller_refutation(runner: CaseRunner, tally: Tally, first: Refutation) -> Refutation:
    found = {first.case: first}

    def fails(case: Case) -> bool:
        if not tally.outcomes.get(case) and (refutation := runner.tally(case).refutation):
            found[case] = refutation
        return case in found

    runner.interpreter.meter.restart(_SHRINKING_STEPS)
    return found[_shrunk(first.case, runner, fails)]


def _shrink_false_steps(runner: CaseRunner, findings: Findings) -> None:
    tally = findings.tally

    def smaller(step: int) -> None:
        def fails(case: Case) -> bool:
            seen = runner.tally(case, with_proof=True)
            tally.refutation = tally.refutation or seen.refutation
            false, before = seen.false_steps.get(step), tally.false_steps[step][1]
            # The report's outline has already marked which link of a chain fails.
            if false and false[1].text == before.text and false[1].certain >= before.certain:
                tally.false_steps[step] = false
                return True
            return False

        _shrunk(tally.false_steps[step][0], runner, fails)

    runner.interpreter.meter.restart(_SHRINKING_STEPS)
    for step, (_, false) in sorted(tally.false_steps.items()):
        if false.certain or step not in findings.derived_steps:
            smaller(step)


def _shrunk(case: Case, runner: CaseRunner, fails: Callable[[Case], bool]) -> Case:
    claim, meter = runner.claim, runner.interpreter.meter

    def surely_fails(candidate: Case) -> bool:
        if meter.used >= meter.limit:
            raise GiveUp
        try:
            with meter.at_most(_SHRINKING_STEPS // _ONE_CANDIDATE_SHARE):
                return fails(candidate)
        except NO_VALUE:
            return False

    parts = walk.parts_of(claim)
    nodes = walk.nodes(*parts, *(function.body for function in walk.functions(*parts)))
    numbers = [int(node.value) for node in nodes if isinstance(node, Const) and node.type == INT]
    return shrink(case, [param.type for param in claim.free], surely_fails, numbers)


def _with_operands(values: dict[str, str], failure: Cause, runner: CaseRunner) -> dict[str, str]:
    more = dict(values)
    with runner.within(_CAUSE_STEPS):
        for name, value in _values(failure, runner):
            if len(more) < len(values) + _MOST_VALUES:
                more.setdefault(name, value)
    return more


def _values(failure: Cause, runner: CaseRunner) -> Iterator[tuple[str, str]]:
    """The names bound on the way down to a failure, and the operands where it happens."""
    for cause in (c for c in causes(failure, runner.interpreter) if not c.in_definition):
        for var, value in cause.env.items():
            if var.name != "_" and var not in failure.env:
                yield var.name, brief_value(value, var.type)
        for name, operand in _operands(cause.condition):
            value = brief_value(runner.interpreter.evaluate(operand, cause.env), operand.type)
            if name.replace(" ", "") != value:
                yield name, shorten(value, 200)


def _operands(condition: Expr) -> Iterator[tuple[str, Expr]]:
    """The sides of a comparison, or the arguments of a call, that do not show their own value."""
    if isinstance(condition, Prim) and condition.op in _COMPARISONS:
        places = ["left side", "right side"]
    elif isinstance(condition, Call):
        places = [f"argument {i + 1}" for i in range(len(condition.args))]
    else:
        return
    for place, operand in zip(places, condition.args, strict=True):
        text, is_range = source_of(operand), isinstance(operand, Prim) and operand.op == "range"
        if text and not (is_range or isinstance(operand, Const | Var | Display)):
            is_test = isinstance(operand, Prim) and operand.type == BOOL
            yield place if len(text) > _LONGEST_NAME else f"({text})" if is_test else text, operand


def _blame(tied: Tied, runner: CaseRunner, case: Case) -> tuple[Passage | None, str]:
    if not tied.passages:
        return None, ""
    from verify.explain.blame import blame  # reading lessons is slow to import

    interpreter, env = runner.interpreter, runner.env(case)
    interpreter.meter.restart(budget_of(tied.claim) // _BLAME_SHARE)

    def holds(variant: Claim) -> bool | None:
        try:
            fixed = dict(zip(variant.tied, map(interpreter.evaluate, variant.fixed), strict=True))
            return interpreter.failing_part(variant.show, {**env, **fixed}) is None
        except NO_VALUE:
            return None

    return blame(tied, holds)
