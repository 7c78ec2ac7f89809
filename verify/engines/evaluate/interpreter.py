"""The reference interpreter: what every other engine must agree with."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TypeAlias

from verify.engines.algebra import numbers
from verify.engines.evaluate import causes, costs
from verify.engines.evaluate.closures import Compiler
from verify.engines.evaluate.frames import Code
from verify.engines.evaluate.games import GameSolver
from verify.engines.evaluate.loops import Loops
from verify.engines.evaluate.meter import Meter
from verify.engines.evaluate.shortcuts import shortcut
from verify.engines.evaluate.three_valued import cannot_be
from verify.engines.evaluate.unbounded import always_defined, is_witnessed
from verify.language import build, walk
from verify.language.loops import loop_of
from verify.language.tree import TRUE, Expr, Function, Game, Quantifier, Var
from verify.language.types import TupleType
from verify.language.values import OutOfBudget, Undecided, Undefined, Value

Env: TypeAlias = Mapping[Var, Value]
_Runner: TypeAlias = Callable[..., Value]
_Call: TypeAlias = tuple[_Runner, tuple[Value, ...]]
_DEPTH = 40  # recursive calls on Python's own stack


class _TooDeep(Exception):
    """Carries a call back to the outermost one, which evaluates it first and then starts again."""

    def __init__(self, runner: _Runner, arguments: tuple[Value, ...]) -> None:
        self.call = runner, arguments


class Interpreter:
    """Evaluation raises `Undefined`, `Undecided`, `OutOfBudget` or `BrokenGame`.

    It remembers solved positions and recursive calls for as long as it lives.
    """

    def __init__(self, meter: Meter | None = None, *, decides_irrational: bool = True) -> None:
        self.meter = meter or Meter()
        rational = {} if decides_irrational else {"rational": _surely_rational}
        self._special: Mapping[str, _Runner] = {"unbounded": self.unbounded, **rational}
        self._compiled: dict[tuple[Expr, bool], tuple[Code, list[Var], list[None], int]] = {}
        self._runners: dict[Function, _Runner] = {}
        self._solvers: dict[Game, GameSolver] = {}
        self._loops = Loops(self.meter, self.function, self._special, causes.outside_given)
        self._depth = 0
        self._failed: dict[_Call, Exception] = {}  # calls that were evaluated out of their place

    def evaluate(self, expr: Expr, env: Env | None = None) -> Value:
        try:
            return self._run(expr, env or {}, stream=False)
        except RecursionError:
            raise OutOfBudget("definitions call each other too deeply") from None
        except MemoryError:
            raise OutOfBudget("the machine ran out of memory") from None

    def stream(self, expr: Expr, env: Env | None = None) -> Iterable[Value]:
        """The items of a list, one at a time; over an unbounded domain, a sample of them."""
        items: Iterable[Value] = self._run(expr, env or {}, stream=True)
        return items

    def failing_part(self, fact: Expr, env: Env) -> tuple[Expr, str] | None:
        """A conjunct that keeps `fact` from being defined and true, and why if it is undefined."""
        undecided = None
        for part in build.conjuncts(fact):
            try:
                if not self.evaluate(part, env):
                    return part, ""
            except Undefined as error:
                return part, str(error)
            except Undecided as error:
                with suppress(OutOfBudget):
                    if cannot_be(True, part, env, self):
                        return part, ""
                undecided = error
        if undecided:
            raise undecided
        return None

    def unbounded(self, node: Quantifier, env: Env, tried: Iterable[bool | None]) -> bool:
        """Only a deciding value settles it, and only if no value at all can be undefined."""
        if is_witnessed(node, tried) and always_defined(node):
            return not node.universal
        raise Undecided("an unbounded domain cannot be enumerated")

    def nothing_decides(self, node: Quantifier, env: Env) -> bool:
        """Whether it is certain that no value does. Of an unbounded domain that takes a proof."""
        return False

    def solver(self, game: Game) -> GameSolver:
        if game not in self._solvers:
            self._solvers[game] = GameSolver(game, self.function, self.meter)
        return self._solvers[game]

    def function(self, function: Function) -> _Runner:
        """A definition as a Python function of values."""
        if function not in self._runners:
            # Stands in while the body, which may call the function, is being compiled.
            self._runners[function] = lambda *args: self.function(function)(*args)
            try:
                self._runners[function] = self._runner(function)
            except BaseException:
                del self._runners[function]
                raise
        return self._runners[function]

    def _run(self, expr: Expr, env: Env, stream: bool) -> Value:
        if (expr, stream) not in self._compiled:
            variables = walk.free_variables(expr)
            compiler = Compiler(variables, self.meter, self.function, self._special)
            slots = compiler.slots
            code = compiler.stream(expr, slots, True) if stream else compiler.code(expr, slots)
            spare = [None] * (compiler.size - len(variables))
            self._compiled[expr, stream] = code, variables, spare, costs.of_code(expr)
        code, variables, spare, cost = self._compiled[expr, stream]
        self.meter.spend(cost)
        return code([env[var] for var in variables] + spare)

    def _runner(self, function: Function) -> _Runner:
        if function.game and (notion := self.solver(function.game).notion(function.name)):
            return notion
        if quick := shortcut(function, self.meter):
            return quick
        if loop_of(function):
            return self._loops.outermost(function)
        if function.body is None:
            raise Undecided(f"`{function.name}` has no definition")
        compiler = Compiler(function.params, self.meter, self.function, self._special)
        given = None if function.given is TRUE else compiler.code(function.given, compiler.slots)
        body, meter = compiler.code(function.body, compiler.slots), self.meter
        spare = [None] * (compiler.size - len(function.params))
        cost = costs.of_code(function.given, function.body)

        def run(*args: Value) -> Value:
            meter.left -= cost
            if meter.left < 0:
                meter.refill()
            frame = [*args, *spare]
            if given and not given(frame):
                raise Undefined(causes.outside_given(function, args))
            return body(frame)

        recursive = not function.params or walk.is_recursive(function)
        return self._memoised(function, run) if recursive else run

    def _memoised(self, function: Function, run: _Runner) -> _Runner:
        memo: dict[tuple[Value, ...], Value] = {}
        key = TupleType(tuple(param.type for param in function.params))
        charge = costs.of_reading(key, self.meter)

        def enter(*args: Value) -> Value:
            if args not in memo:
                self._depth += 1
                try:
                    memo[args] = run(*args)
                finally:
                    self._depth -= 1
                self.meter.store()
            return memo[args]

        def call(*args: Value) -> Value:
            if charge:
                charge(args)
            found = memo.get(args)
            if found is not None:
                return found
            if self._depth >= _DEPTH:
                raise self._failed.get((enter, args)) or _TooDeep(enter, args)
            return enter(*args) if self._depth else self._outermost(function, enter, args)

        return call

    def _outermost(self, function: Function, enter: _Runner, args: tuple[Value, ...]) -> Value:
        """A deep call that fails does so again in its own place, where that may be handled."""
        pending = {(enter, args): None}
        self._failed.clear()
        while True:
            runner, arguments = next(reversed(pending))
            try:
                result = runner(*arguments)
            except _TooDeep as deep:
                self.meter.spend(_DEPTH * 10)  # unwinding costs more than the calls did
                if deep.call in pending:
                    self._failed[deep.call] = Undefined(
                        f"{causes.written(function, args)} never returns"
                    )
                pending[deep.call] = None
                continue
            except (Undefined, Undecided) as error:
                if len(pending) == 1:
                    raise
                self._failed[runner, arguments] = error.with_traceback(None)
            pending.popitem()
            if not pending:
                return result


def _surely_rational(x: Value) -> bool:
    if not numbers.rational(x):
        raise Undecided("in a written proof, irrationality must be proved")
    return True
