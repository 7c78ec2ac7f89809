"""Runs the definitions that loops are lowered to as loops, with `Table`s for their long lists.

Tables stay inside the code that is compiled here. What a loop returns to other code, or passes
to a game or to a recursion, is made of plain tuples again.
"""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from verify.engines.evaluate import containers, costs, frames
from verify.engines.evaluate.closures import Compiler
from verify.engines.evaluate.meter import Meter
from verify.engines.evaluate.shortcuts import shortcut
from verify.engines.evaluate.tables import freezer
from verify.language import walk
from verify.language.loops import Fold, loop_of
from verify.language.tree import TRUE, Function
from verify.language.types import TupleType, has_lists
from verify.language.values import Undefined, Value

Runner: TypeAlias = Callable[..., Value]


class _Again(tuple[Value, ...]):
    """The arguments with which a `while` loop goes round once more."""


class Loops:
    def __init__(
        self,
        meter: Meter,
        plain: Callable[[Function], Runner],
        special: Mapping[str, Runner],
        outside_given: Callable[[Function, tuple[Value, ...]], str],
    ) -> None:
        self._meter, self._plain, self._outside_given = meter, plain, outside_given
        self._special = special
        self._runners: dict[Function, Runner] = {}

    def outermost(self, loop: Function) -> Runner:
        run, frozen = self._inside(loop), freezer(loop.returns, self._meter)
        return (lambda *args: frozen(run(*args))) if frozen else run

    def _inside(self, function: Function) -> Runner:
        if function not in self._runners:
            self._runners[function] = lambda *args: self._inside(function)(*args)
            try:
                self._runners[function] = self._runner(function)
            except BaseException:
                del self._runners[function]
                raise
        return self._runners[function]

    def _runner(self, function: Function) -> Runner:
        if shape := loop_of(function):
            return self._fold(function, shape) if isinstance(shape, Fold) else self._tail(function)
        if quick := containers.operation(function, self._meter, in_loop=True):
            return quick
        takes = TupleType(tuple(param.type for param in function.params))
        frozen, plain = freezer(takes, self._meter), self._plain(function)
        if not frozen:
            return plain
        remembered = function.game or function.body is None or walk.is_recursive(function)
        if remembered or shortcut(function, self._meter):
            return lambda *args: plain(*frozen(args))
        return self._once(function, self._inside)

    def _once(self, function: Function, callee: Callable[[Function], Runner]) -> Runner:
        assert function.body
        compiler = Compiler(function.params, self._meter, callee, self._special)
        given = None if function.given is TRUE else compiler.code(function.given, compiler.slots)
        body, meter = compiler.code(function.body, compiler.slots), self._meter
        spare = [None] * (compiler.size - len(function.params))
        cost = costs.of_code(function.given, function.body)

        def run(*args: Value) -> Value:
            meter.spend(cost)
            frame = [*args, *spare]
            if given and not given(frame):
                raise Undefined(self._outside_given(function, args))
            return body(frame)

        return run

    def _fold(self, loop: Function, fold: Fold) -> Runner:
        variables, meter = (*loop.params, *fold.state), self._meter
        compiler = Compiler(variables, meter, self._inside, self._special)
        parts = loop.given, fold.first, fold.start, fold.step
        given, first, start, step = (compiler.code(part, compiler.slots) for part in parts)
        spare = [None] * (compiler.size - len(loop.params))
        place, cost = slice(len(loop.params), len(variables)), costs.of_code(fold.step)
        stops = fold.stop is not None

        def run(*args: Value) -> Value:
            frame: frames.Frame = [*args, *spare]
            if not given(frame):
                raise Undefined("a loop is taken beyond its end")
            state = start(frame)
            for frame[0] in range(first(frame) + 1, args[0] + 1):  # noqa: B020
                if stops and state[-1]:
                    break
                meter.spend(cost)
                frame[place] = state
                state = step(frame)
            return state

        return run

    def _tail(self, loop: Function) -> Runner:
        turn = self._once(
            loop, lambda f: (lambda *args: _Again(args)) if f is loop else self._inside(f)
        )
        comparable = not any(has_lists(param.type) for param in loop.params)

        def run(*args: Value) -> Value:
            # Brent's way to see a cycle: compare with the state at the last power of two.
            kept, turns = args, 0
            while type(result := turn(*args)) is _Again:
                args, turns = result, turns + 1
                if (comparable or turns & (turns - 1) == 0) and self._is_same(args, kept):
                    raise Undefined(f"the loop at {loop.span} never ends")
                kept = kept if turns & (turns - 1) else args
            return result

        return run

    def _is_same(self, state: tuple[Value, ...], kept: tuple[Value, ...]) -> bool:
        """Lists count only if they are the very same, which costs nothing to see."""
        pairs = zip(state, kept, strict=True)
        return all(a is b or (isinstance(a, int) and a == b) for a, b in pairs)
