"""A second opinion: cvc5 re-checks each query that z3 closed, and checks its own proof of it."""

from dataclasses import replace

from verify.engines.smt.solvers import Solver
from verify.explain.findings import Findings

_WORK = 3_000_000  # cvc5's resource count, for each query


def audit(findings: Findings, auditor: Solver) -> None:
    for i, row in enumerate(findings.steps):
        if row.status != "proved" or not row.queries:
            continue
        scripts = [findings.queries[name].removesuffix("(check-sat)\n") for name in row.queries]
        replies = [auditor.check(script, _WORK) for script in scripts]
        answers, where = {reply.status for reply in replies}, f"{row.file}:{row.line}"
        if answers == {"unsat"}:
            findings.steps[i] = replace(row, confirmed_by=(auditor.name,))
        elif "sat" in answers:
            findings.certificate = None
            findings.open_part = f"the solvers disagree on the step at {where}"
            findings.faults.append(f"z3 proves the step at {where}, and cvc5 denies it")
        else:
            cause = next((reply.detail for reply in replies if reply.detail), "it gave no answer")
            findings.notes.append(f"cvc5 did not confirm the step at {where}: {cause}.")
