"""From examples to a theorem: guess a rule for a table, test it, and put it to the checker."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import prod
from pathlib import Path

from verify.cli.families import unused
from verify.cli.questions import NamedGame
from verify.cli.tabulation import Tabulation, cases_source
from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.strategy import DRAWN, LOST, WON
from verify.frozen import frozen
from verify.language import catalogue
from verify.language.loader import Loader
from verify.report.record import Report
from verify.run.discovery import Project
from verify.run.schedule import Listener, check_project
from verify.search.synthesis import rules
from verify.search.synthesis.formulas import Binding, Formula

# A short fit gives the plainest guess. At least a third of each side is kept back to test it.
_FITTED_SIDES = (16, 40, 130, 400)
_FEWEST_FITTED = 8
_GUESSES = 50
_CHECKED = 4000  # cases, about, that the claim lists
_WIDTH = 100
_VOCABULARY = "from verify import claim, given, show"


@frozen
class Guess:
    statements: tuple[str, ...]  # the arguments of `show`
    fitted: int  # the number of positions that it was guessed from
    miss: Case | None  # the first of the others at which it is wrong
    is_linear: bool = True


def guess(table: Tabulation, linear: bool = False) -> Guess | None:
    """A rule that also holds where it was not fitted or, failing that, the first that was tried."""
    failed, most = None, max(table.side * 2 // 3, 1)
    sides = _FITTED_SIDES[len(table.open_names) == 1 :]
    for side in dict.fromkeys(min(side, most) for side in sides):
        fitted = table.up_to(side)
        is_enough = len(fitted) >= _FEWEST_FITTED or not table.open_names
        if is_enough and (found := _guess_from(table, fitted, linear)):
            if found.miss is None:
                return found
            failed = failed or found
    return failed


def _guess_from(table: Tabulation, fitted: dict[Case, int], linear: bool) -> Guess | None:
    family, outcomes = table.family, set(table.values.values())
    notions: dict[str, Callable[[int], int]] = {"losing": lambda value: value == LOST}
    if table.grundy:
        notions = {"grundy": int}
    elif DRAWN in outcomes:
        notions["drawn"] = lambda value: value == DRAWN
    if not table.grundy and len(outcomes) == 1:
        name = {WON: "winning", DRAWN: "drawn", LOST: "losing"}[min(outcomes)]
        return Guess((f"{family.named.name}.{name}({family.source})",), len(fitted), None)
    chosen: dict[str, Formula] = {}
    misses: list[Case] = []
    for notion, read in notions.items():
        whole = {case: read(value) for case, value in table.values.items()}
        found = rules.guesses(family.names, {c: whole[c] for c in fitted}, table.bounds, linear)
        if not (tried := list(islice(found, _GUESSES))):
            return None
        rule = next((rule for rule in tried if not rule.misses(whole)), tried[0])
        chosen[f"{family.named.name}.{notion}({family.source})"] = rule
        misses += rule.misses(whole)[:1]
    statements = tuple(_statement(call, rule) for call, rule in chosen.items())
    is_linear = all(map(rules.is_linear, chosen.values()))
    return Guess(statements, len(fitted), min(misses, key=max, default=None), is_linear)


def _statement(call: str, rule: Formula) -> str:
    if rule.source in ("True", "False"):
        return call if rule.source == "True" else f"not {call}"
    return f"{call} == {rule.within(Binding.BITS)}"


def claim_source(table: Tabulation, found: Guess, budget: float) -> str:
    """Text that can be pasted at the end of the game's file."""
    family, whole = table.family, table.ranges(table.side)
    named, names = family.named, family.names
    premises = [f"{name} >= {its.start}" for name, its in zip(names, whole, strict=True)]
    # A bound is only a guess, so the claim speaks of every valid position.
    if table.bounds or len(table.values) < prod(map(len, whole)):
        premises.append(f"{named.name}.valid({family.source})")
    sides = range(table.side // 2 + 1 if table.cut_short else table.side, 0, -1)
    fitting = (n for n in sides if prod(map(len, table.ranges(n))) <= _CHECKED)
    options = f"check={cases_source(names, table.ranges(next(fitting, 1)))}"
    options += f", budget={budget:g}" if budget != 1 else ""
    subject = "The Grundy value of" if table.grundy else "Who wins"
    shown = [f"    show({', '.join(found.statements)})"]
    if len(shown[0]) > _WIDTH:
        lines = (line for statement in found.statements for line in _wrapped(statement))
        shown = ["    show(", *(f"        {line}" for line in lines), "    )"]
    head = [
        f"{_VOCABULARY}\n\n",
        f"@claim({options})",
        f"def {claim_name(table)}({', '.join(f'{name}: int' for name in names)}):",
        f'    """{subject} {family.source} in {named.name}."""',
        f"    given({', '.join(premises)})",
    ]
    return "\n".join([*head, *shown])


def _wrapped(statement: str) -> list[str]:
    """A long rule has a line for each of its cases."""
    call, sign, rule = statement.partition(" == (")
    if not (sign and rule.endswith(")")) or len(cases := list(_cases_of(rule[:-1]))) == 1:
        return [f"{statement},"]
    return [f"{call} == (", *(f"    {case}" for case in cases), "),"]


def _cases_of(rule: str) -> Iterator[str]:
    depth = start = 0
    for i, letter in enumerate(rule):
        depth += (letter in "([") - (letter in ")]")
        if not depth and rule.startswith((" or ", " else "), i):
            yield rule[start:i]
            start = i + 1
    yield rule[start:]


def claim_name(table: Tabulation) -> str:
    named = table.family.named
    return unused(f"{named.name}_{'grundy' if table.grundy else 'outcomes'}", named)


def check(named: NamedGame, source: str, name: str, progress: Callable[[str], None]) -> Report:
    """The report on one claim of `source`, as if that were at the end of the game's file."""
    file, project = named.module.source, Project(Loader())
    if "from verify.library." in source and file.path.parent == catalogue.FOLDER:
        module = project.loader.load(Path(f"{name}.py"), source)  # it imports the game instead
    else:
        module = project.loader.load(file.path, "\n".join([*file.lines, source]))
    project.add(module.claim(name).id)
    listener = Listener(progress=lambda done, total, activity: progress(activity))
    return check_project(project, jobs=1, listener=listener).report
