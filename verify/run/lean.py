"""Putting the theorems of a run to Lean, and writing its answers into the report."""

import re
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace

from verify.engines.lean import lake
from verify.engines.lean.export import Export, Subject
from verify.engines.lean.modules import Module
from verify.engines.lean.proofs.definitions import Descents
from verify.engines.lean.runner import Lean, Result
from verify.engines.lean.statements.syntax import Unsupported
from verify.engines.smt.solvers import Solver
from verify.frozen import frozen
from verify.kernel.theorems import Theorem
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.limits import FRAMES, recursion_limit
from verify.language.loader import Loader
from verify.language.source import SourceError
from verify.language.tree import TRUE, Function
from verify.report.record import ClaimResult, Report
from verify.report.words import fault
from verify.search.termination import Termination

_STEP = re.compile(r"^ *-- line (\d+)$", re.MULTILINE)


@frozen
class Confirmation:
    report: Report
    files: dict[str, str]  # of the Lake project


def confirm(
    report: Report,
    theorems: Mapping[str, Theorem],
    loader: Loader,
    lean: Lean,
    progress: Callable[[int, int, str], None],
) -> Confirmation:
    """Nothing that Lean says changes a verdict."""
    entries = {entry.id: entry for entry in report.claims}
    subjects, proofs, refused = _Subjects(theorems, entries, loader), {}, {}
    with closing(Solver("z3")) as solver, recursion_limit(FRAMES):
        export = Export(_descents(Termination(solver)))
        for done, id_ in enumerate(id_ for id_ in entries if id_ in theorems):
            progress(done, len(theorems), f"Lean: writing {entries[id_].name}")
            try:
                proofs[id_] = export.add(subjects.of(id_))
            except (Unsupported, SourceError) as error:
                refused[id_] = str(error)
            except RecursionError:
                refused[id_] = "it is nested too deeply"
            except Exception as error:  # the verdicts must still reach the report
                refused[id_] = f"the export failed, which is a fault in verify: {fault(error)}"
        modules = export.modules()

    def show(done: Mapping[str, Result], running: list[str]) -> None:
        doing = ", ".join(name.rpartition(".")[2] for name in running)
        progress(sum(name in done for name in proofs.values()), len(proofs), f"Lean: {doing}")

    results = lean.check(modules, proofs.values(), show)
    for id_, reason in refused.items():
        entries[id_] = _with(entries[id_], "unsupported", f"It cannot be put to Lean: {reason}.")
    for id_, name in proofs.items():
        if results[name].accepted:
            entries[id_] = replace(entries[id_], lean="confirmed")
        else:
            reason = _why_open(entries[id_], name, results[name], modules)
            entries[id_] = _with(entries[id_], "open", f"Lean did not confirm it: {reason}.")
    confirmed = [name for name in proofs.values() if results[name].accepted]
    files = lake.project(modules, confirmed, proofs.values())
    return Confirmation(replace(report, claims=tuple(entries.values())), files)


class _Subjects:
    def __init__(
        self, theorems: Mapping[str, Theorem], entries: Mapping[str, ClaimResult], loader: Loader
    ) -> None:
        self._theorems, self._entries, self._loader = theorems, entries, loader
        self._made: dict[str, Subject] = {}

    def of(self, id_: str) -> Subject:
        if id_ not in self._made:
            theorem, source = self._theorems[id_], self._entries[id_].proof
            if theorem.certificate.rule == "evaluation":
                self._made[id_] = Subject(theorem.claim, evaluated=True)
            elif source:
                self._made[id_] = self._found(theorem.claim, source)
            else:
                # These include the routine laws that closed a step without being called.
                lemmas = {lemma: self.of(lemma) for lemma in self._entries[id_].lemmas}
                self._made[id_] = Subject(theorem.claim, lemmas=lemmas)
        return self._made[id_]

    def _found(self, claim: Claim, source: str) -> Subject:
        """Its steps are indented, and the lemmas that it brings come after them."""
        steps, preamble = [*re.split(r"\n(?=\S)", source, maxsplit=1), ""][:2]
        proposal = self._loader.propose(claim, preamble, steps)
        return self._proved(proposal.claim, {lemma.id: lemma for lemma in proposal.lemmas}, {})

    def _proved(self, claim: Claim, own: Mapping[str, Claim], made: dict[str, Subject]) -> Subject:
        for id_ in walk.lemmas_of(claim):
            if id_ not in made:
                made[id_] = self._proved(own[id_], own, made) if id_ in own else self.of(id_)
        return Subject(claim, lemmas={id_: made[id_] for id_ in walk.lemmas_of(claim)})


def _descents(termination: Termination) -> Callable[[Function], Descents]:
    def of(function: Function) -> Descents:
        if function.game and function.measure:
            return {function: (function.measure, TRUE)}
        termination.facts_for(build.call(function, *function.params))
        known = termination.descents
        group = walk.cycle_of(function) if function in known else []
        return {member: (known[member].measure, known[member].domain) for member in group}

    return of


def _why_open(entry: ClaimResult, name: str, result: Result, modules: Mapping[str, Module]) -> str:
    if result.module != name and result.module.startswith("Proofs."):
        return f"its lemma {result.module.rpartition('.')[2]} is open"
    if result.module != name or not result.line:
        return f"on {modules[result.module].path}, it said: {' '.join(result.message.split()):.200}"
    before = "\n".join(modules[name].text.split("\n")[: result.line])
    steps = _STEP.findall(before)
    where = f"{entry.file}:{steps[-1]}" if steps and not entry.proof else "one of its steps"
    return f"its tactics stopped at {where} (lean/{modules[name].path}:{result.line})"


def _with(entry: ClaimResult, status: str, note: str) -> ClaimResult:
    return replace(entry, lean=status, notes=(*entry.notes, note))
