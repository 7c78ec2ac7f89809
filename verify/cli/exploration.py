"""From examples to a theorem: tabulate a game, guess a rule, test it, and put it to the checker."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, product

from verify.cli.questions import NamedGame, Unanswerable, engine_for
from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.strategy import DRAWN, LOST, WON
from verify.explain.shells import shells
from verify.language import build, walk
from verify.language.loader import Loader
from verify.language.scope import PYTHON_NAMES, suggest
from verify.language.tree import Expr, Let, Var
from verify.language.types import INT, ListType, TupleType
from verify.language.values import OutOfBudget, Undefined
from verify.report.record import Report
from verify.run.discovery import Project
from verify.run.schedule import Listener, check_project
from verify.search.rules import Rule, guesses

_SIDES = {1: 4000, 2: 48}  # of the table, by the number of variables
# A rule is fitted on at most a third of each side. A short fit gives the plainest guess.
_FITTED_SHARE = 3
_FITTED_SIDES = (40, 400)
_FEWEST_FITTED = 8
_GUESSES = 50
_TABLE_SHARE = 20  # of the budget, since checking the claim solves the same positions again
_VOCABULARY = "from verify import claim, given, show"


@dataclass(frozen=True)
class Family:
    """The positions that an expression gives, as its names range over the natural numbers."""

    named: NamedGame
    names: tuple[str, ...]
    source: str
    params: tuple[Var, ...]
    position: Expr


@dataclass(frozen=True)
class Tabulation:
    family: Family
    grundy: bool
    values: dict[Case, int]  # outcomes or Grundy values, at the valid positions
    side: int  # every name ran from 0 to below this
    cut_short: bool  # by the budget

    def up_to(self, side: int) -> dict[Case, int]:
        return {case: value for case, value in self.values.items() if max(case) < side}


@dataclass(frozen=True)
class Guess:
    statements: tuple[str, ...]  # the arguments of `show`
    fitted: int  # the number of positions that it was guessed from
    miss: Case | None  # the first of the others at which it is wrong


def family_of(named: NamedGame, text: str) -> Family:
    names = _free_names(named, text) if text else _default_names(named)
    source = " ".join(text.split()) or ", ".join(names)
    # Written again by Python, so that it is fit to stand as an argument.
    source = ast.unparse(named.syntax(source, "position")[0])
    params = tuple(Var(INT, name) for name in names)
    position = named.expression(source, named.game.position, "position", params)
    return Family(named, names, source, params, position)


def _free_names(named: NamedGame, text: str) -> tuple[str, ...]:
    nodes = list(ast.walk(named.syntax(text, "position")[0]))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    uses = [node for node in nodes if isinstance(node, ast.Name) and node not in called]
    known = {*PYTHON_NAMES, *named.module.names()}
    known |= {use.id for use in uses if isinstance(use.ctx, ast.Store)}
    uses.sort(key=lambda use: use.col_offset)
    names = tuple(dict.fromkeys(use.id for use in uses if use.id not in known))
    if len(names) not in _SIDES:
        hint = "".join(suggest(name, named.module.names()) for name in names if len(name) > 2)
        has = f"{len(names)} ({', '.join(names)})" if names else "none"
        raise Unanswerable(f"the position needs one or two free names, and has {has}{hint}")
    return names


def _default_names(named: NamedGame) -> tuple[str, ...]:
    """Those that the rules use themselves, where they can be."""
    game = named.game
    (whole,) = game.moves.params
    choices: list[tuple[str, ...]]
    if game.position == INT:
        choices = [(whole.name,)]
    elif game.position == TupleType((INT, INT)):
        lets = [n for n in walk.nodes(game.moves.body) if isinstance(n, Let) and n.value is whole]
        choices = [tuple(var.name for var in walk.variables_of(let.pattern)) for let in lets]
        choices = [*(names for names in choices if len(set(names) - {"_"}) == 2), ("a", "b")]
    else:
        raise Unanswerable(
            f"a position of {named.name} is a {game.position}, so say which ones to explore: "
            'add an expression in one or two free names, such as "[a, b]" or "(n, 3)"'
        )
    return tuple(_unused(name, named) for name in choices[0])


def _unused(name: str, named: NamedGame) -> str:
    taken = {*named.module.names(), *PYTHON_NAMES, "claim", "given", "show"}
    return next(n for n in (f"{name}{i if i > 1 else ''}" for i in count(1)) if n not in taken)


def tabulate(
    family: Family, grundy: bool, budget: float, progress: Callable[[str], None]
) -> Tabulation:
    named, width = family.named, len(family.names)
    game = named.game
    if grundy and "grundy" not in game.notions:
        raise Unanswerable("Grundy values need normal play: no `result` and no `misere`")
    question = build.call(game.notions["grundy" if grundy else "winning"], family.position)
    cases = _cases_source(family.names, [0] * width, _SIDES[width])
    listed = ListType(INT if width == 1 else TupleType((INT, INT)))
    domain = named.expression(f"list({cases})", listed, "range")
    interpreter = engine_for(question, budget / _TABLE_SHARE, progress, family.params, domain)
    solve = (
        interpreter.function(game.notions["grundy"]) if grundy else interpreter.solver(game).value
    )
    values: dict[Case, int] = {}
    side = 0
    try:
        for shell in shells([0] * width, _SIDES[width]):
            values |= {case: solve(p) for case, p in _positions(family, shell, interpreter)}
            side += 1
    except OutOfBudget:
        if len(values) < 2:
            raise
    if not values:
        names = " and ".join(family.names)
        raise Unanswerable(f"{family.source} is never a position, for {names} from 0 to {side - 1}")
    return Tabulation(family, grundy, values, side, side < _SIDES[width])


def _positions(
    family: Family, cases: Iterable[Case], interpreter: Interpreter
) -> Iterator[tuple[Case, object]]:
    valid = interpreter.function(family.named.game.valid)
    for case in cases:
        try:
            env = dict(zip(family.params, case, strict=True))
            if valid(position := interpreter.evaluate(family.position, env)):
                yield case, position
        except Undefined:
            continue


def guess(table: Tabulation) -> Guess | None:
    """A rule that also holds where it was not fitted or, failing that, the first that was tried."""
    failed = None
    for side in dict.fromkeys(min(n, table.side // _FITTED_SHARE) for n in _FITTED_SIDES):
        fitted = table.up_to(side)
        if len(fitted) >= _FEWEST_FITTED and (found := _guess_from(table, fitted)):
            if found.miss is None:
                return found
            failed = failed or found
    return failed


def _guess_from(table: Tabulation, fitted: dict[Case, int]) -> Guess | None:
    family, outcomes = table.family, set(table.values.values())
    notions: dict[str, Callable[[int], int]] = {"losing": lambda value: value == LOST}
    if table.grundy:
        notions = {"grundy": int}
    elif DRAWN in outcomes:
        notions["drawn"] = lambda value: value == DRAWN
    if not table.grundy and len(outcomes) == 1:
        name = {WON: "winning", DRAWN: "drawn", LOST: "losing"}[min(outcomes)]
        return Guess((f"{family.named.name}.{name}({family.source})",), len(fitted), None)
    statements: list[str] = []
    misses: list[Case] = []
    for notion, read in notions.items():
        whole = {case: read(value) for case, value in table.values.items()}
        rules = list(islice(guesses(family.names, {c: whole[c] for c in fitted}), _GUESSES))
        if not rules:
            return None
        rule = next((rule for rule in rules if rule.first_miss(whole) is None), rules[0])
        statements.append(_statement(f"{family.named.name}.{notion}({family.source})", rule, table))
        misses += filter(None, [rule.first_miss(whole)])
    return Guess(tuple(statements), len(fitted), min(misses, key=max, default=None))


def _statement(call: str, rule: Rule, table: Tabulation) -> str:
    if rule.source in ("True", "False"):
        return call if rule.source == "True" else f"not {call}"
    needs_brackets = not table.grundy or " if " in rule.source
    return f"{call} == ({rule.source})" if needs_brackets else f"{call} == {rule.source}"


def claim_source(table: Tabulation, found: Guess, budget: float) -> str:
    """Text that can be pasted at the end of the game's file."""
    family = table.family
    named, names = family.named, family.names
    lows = [min(axis) for axis in zip(*table.values, strict=True)]
    premises = [f"{name} >= {low}" for name, low in zip(names, lows, strict=True)]
    if not all(case in table.values for case in product(*(range(n, table.side) for n in lows))):
        premises.append(f"{named.name}.valid({family.source})")
    options = f"check={_cases_source(names, lows, table.side)}"
    options += f", budget={budget:g}" if budget != 1 else ""
    subject = "The Grundy value of" if table.grundy else "Who wins"
    lines = [
        f"{_VOCABULARY}\n\n",
        f"@claim({options})",
        f"def {_claim_name(table)}({', '.join(f'{name}: int' for name in names)}):",
        f'    """{subject} {family.source} in {named.name}."""',
        f"    given({', '.join(premises)})",
        f"    show({', '.join(found.statements)})",
    ]
    return "\n".join(lines)


def _claim_name(table: Tabulation) -> str:
    named = table.family.named
    return _unused(f"{named.name}_{'grundy' if table.grundy else 'outcomes'}", named)


def _cases_source(names: Sequence[str], lows: Sequence[int], side: int) -> str:
    ranges = [f"range({low}, {side})" if low else f"range({side})" for low in lows]
    if len(names) == 1:
        return ranges[0]
    loops = " ".join(f"for {name} in {values}" for name, values in zip(names, ranges, strict=True))
    return f"(({', '.join(names)}) {loops})"


def check(table: Tabulation, source: str, progress: Callable[[str], None]) -> tuple[Report, str]:
    """The report on the game's file with `source` added, and the id of the new claim in it."""
    file, project = table.family.named.module.source, Project(Loader())
    module = project.loader.load(file.path, "\n".join([*file.lines, source]))
    id_ = module.claim(_claim_name(table)).id
    project.add(id_)
    listener = Listener(progress=lambda done, total, activity: progress(activity))
    return check_project(project, jobs=1, listener=listener).report, id_
