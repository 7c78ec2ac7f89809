"""Notes on the places where Python does what an author may not expect."""

from collections.abc import Iterator
from contextlib import suppress

from verify.engines.evaluate.cases import Case, fixed_values, small_cases
from verify.engines.evaluate.interpreter import Interpreter
from verify.explain.case_runner import NO_VALUE
from verify.language import build, walk
from verify.language.checking.modules import Module
from verify.language.claims import Claim
from verify.language.lowering.order import shows_order
from verify.language.tree import Expr, Prim

_STEPS = 200_000


def set_order(claim: Claim) -> Iterator[str]:
    if isinstance(claim.home, Module) and (
        span := shows_order(claim.home.shared, claim.given, claim.show)
    ):
        yield f"At {span} a set is taken in ascending order. CPython may take it in another."


def undefined_given(claim: Claim) -> Iterator[str]:
    """A part of `given` that is undefined on every small case that gets as far as it."""
    run = _interpreter()
    with suppress(*NO_VALUE):
        fixed = fixed_values(claim, run)
        cases = small_cases(claim, run) if claim.free else [()]
        envs = [fixed | dict(zip(claim.free, case, strict=True)) for case in cases]
        for part in build.conjuncts(claim.given):
            failures = [run.failing_part(part, env) for env in envs]
            if failures and all(failure and failure[1] for failure in failures):
                cause = next(failure[1] for failure in failures if failure)
                hint = "; for a fraction, make the base a Real, as in `2.0 ** -1`"
                cause += hint if "exponent of an int" in cause else ""
                yield f"`{_text(part)}` is undefined on every case that was tried: {cause}."
            envs = [env for env, failure in zip(envs, failures, strict=True) if not failure]


def zero_quotients(claim: Claim, case: Case | None) -> Iterator[str]:
    """A `//` that was perhaps meant for `/`: of plain numbers, or as an exponent or a factor."""
    run, nodes = _interpreter(), list(walk.nodes(claim.given, claim.show))
    scaling = {arg for n in nodes if _is(n, "mul", "pow", "real") for arg in walk.children(n)}
    for node in (node for node in nodes if _is(node, "floordiv") and "//" in node.span.text):
        with suppress(*NO_VALUE):
            env = fixed_values(claim, run)
            if case is not None and node in scaling:
                env |= dict(zip(claim.free, case, strict=True))
            known = env.keys() >= set(walk.free_variables(node))
            if known and run.evaluate(node.args[0], env) and not run.evaluate(node, env):
                yield f"`{_text(node)}` is 0 here: `//` rounds down, and `/` is exact."


def _interpreter() -> Interpreter:
    run = Interpreter()
    run.meter.restart(_STEPS)
    return run


def _is(node: object, *ops: str) -> bool:
    return isinstance(node, Prim) and node.op in ops


def _text(expr: Expr) -> str:
    return " ".join(expr.span.text.split())
