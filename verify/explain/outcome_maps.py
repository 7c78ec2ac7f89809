"""The map of who wins, for a claim about a position in one or two integer variables."""

from collections.abc import Iterator, Sequence

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.enumeration import Tally
from verify.explain.case_runner import CaseRunner, has_integer_axes, source_of
from verify.explain.shells import shells
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import Call, Expr, Game, Var
from verify.language.values import Undefined
from verify.report.record import OutcomeMap

LETTERS = {1: "W", 0: "D", -1: "L"}

_STEPS = 60_000
_SIDES = {1: 60, 2: 16}  # by the number of variables
_ABOUT_WINNING = ("winning", "losing", "drawn", "winning_moves", "grundy")
_LARGEST_START = 10**15


def subject_of(claim: Claim) -> tuple[Game, Expr] | None:
    """The game and the position to map, if the claim has a map."""
    if not has_integer_axes(claim):
        return None

    def uses(subject: tuple[Game, Expr]) -> int:
        used = set(walk.free_variables(subject[1]))
        return len(used & set(claim.free)) if used <= set(claim.params) else 0

    best = max(_positions((claim.show, claim.given), claim.params), key=uses, default=None)
    return best if best and uses(best) else None


def _positions(parts: Sequence[Expr], params: Sequence[Var]) -> Iterator[tuple[Game, Expr]]:
    for call in (node for node in walk.nodes(*parts) if isinstance(node, Call)):
        function = call.function
        if function.game and function.name in _ABOUT_WINNING:
            yield function.game, call.args[0]
        elif function.body and params and not function.game:
            # One definition deep, and only where its source reads the same in the claim's names.
            passed = [arg.name for arg in call.args if isinstance(arg, Var)]
            if passed == [param.name for param in function.params]:
                for game, position in _positions([function.body], ()):
                    if set(walk.free_variables(position)) & set(function.params):
                        at = build.at(function.params, call.args, position)
                        yield game, at


def outcome_map(game: Game, position: Expr, runner: CaseRunner, tally: Tally) -> OutcomeMap | None:
    for corner in _corners(runner.claim, tally):
        cells: dict[Case, str] = {}
        failing: set[Case] = set()
        with runner.within(_STEPS * (3 if tally.refutation else 1)):
            for shell in shells(corner, _SIDES[len(corner)]):
                found = {case: _letter(game, position, runner, case) for case in shell}
                if tally.refutation:
                    failing |= {case for case in shell if runner.tally(case).refutation}
                cells |= {
                    case: found[case] for case in shell if found[case] != "." or case in failing
                }
        if len(cells) > 1:
            return _drawn(runner.claim, source_of(position), cells, failing)
    return None


def _corners(claim: Claim, tally: Tally) -> list[Case]:
    """Where a map may start: so that it shows the counterexample, or else at the least case."""
    side = _SIDES[len(claim.free)]
    wrong = [tally.refutation.case] if tally.refutation else []
    least = tuple(map(min, zip(*tally.outcomes, *wrong, strict=True)))
    near = [
        tuple(low if n < low + side else n - side // 2 for n, low in zip(case, least, strict=True))
        for case in wrong
    ]
    corners = dict.fromkeys([*near, least])
    return [corner for corner in corners if corner and max(map(abs, corner)) < _LARGEST_START]


def _letter(game: Game, position: Expr, runner: CaseRunner, case: Case) -> str:
    interpreter, env = runner.interpreter, runner.env(case)
    if interpreter.failing_part(runner.claim.given, env):
        return "."
    try:
        return LETTERS[interpreter.solver(game).value(interpreter.evaluate(position, env))]
    except Undefined:
        return "."


def _drawn(claim: Claim, subject: str, cells: dict[Case, str], failing: set[Case]) -> OutcomeMap:
    plane = {(*case, 0)[:2]: letter for case, letter in cells.items()}
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*plane, strict=True))
    return OutcomeMap(
        subject,
        x=claim.free[0].name,
        x_start=xs[0],
        rows=tuple("".join(plane.get((x, y), ".") for x in xs) for y in ys),
        y=claim.free[1].name if claim.free[1:] else None,
        y_start=ys[0],
        failing=tuple(sorted((case[0] - xs[0], (*case, 0)[1] - ys[0]) for case in failing)),
    )
