"""Definitions that run as loops, with nothing remembered: a lowered `for`, and one that calls
itself only last of all."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache

from verify.engines.native.code.buffers import Buffers
from verify.engines.native.code.data import Datum, Holder, Items
from verify.engines.native.code.expressions import Emitter
from verify.engines.native.code.functions import Status
from verify.engines.native.code.ir import Label
from verify.engines.native.code.ownership import Turn
from verify.engines.native.code.streams import Env, with_indexes
from verify.engines.native.memory import has_lists
from verify.language import walk
from verify.language.loops import Fold, loop_of
from verify.language.tree import Call, Expr, Function, IfElse, Let, Var
from verify.language.types import Type, element_of


def _last_calls(node: Expr | None, function: Function) -> list[Call]:
    match node:
        case IfElse():
            return _last_calls(node.then, function) + _last_calls(node.otherwise, function)
        case Let():
            return _last_calls(node.body, function)
    return [node] if isinstance(node, Call) and node.function is function else []


@cache
def is_loop(function: Function) -> bool:
    shape = loop_of(function)
    if function.game or walk.cycle_of(function) != [function]:
        return False
    nodes = walk.nodes(function.given, function.body)
    calls = [node for node in nodes if isinstance(node, Call) and node.function is function]
    if isinstance(shape, Fold):
        return len(calls) == 1
    # With one parameter, many calls tend to run into the same few: those are worth remembering.
    worthwhile = shape is not None or len(function.params) > 1
    return worthwhile and len(calls) == len(_last_calls(function.body, function))


def _changing(function: Function) -> list[Var]:
    nodes = list(walk.nodes(function.body))
    patterns = [node.pattern for node in nodes if isinstance(node, Let)]
    rebound = {var for pattern in patterns for var in walk.variables_of(pattern)}
    calls = _last_calls(function.body, function)
    return [
        param
        for i, param in enumerate(function.params)
        if param in rebound or any(call.args[i] is not param for call in calls)
    ]


def run(emitter: Emitter, function: Function, args: Sequence[Datum]) -> Datum:
    with emitter.r.keeping() as keep:
        buffers = Buffers(emitter.r, keep)
        with emitter.r.trial():
            tried = _Loops(emitter, buffers, in_place=True)
            tried.run(function, args)
        return _Loops(emitter, buffers, in_place=not tried.turn.spoilt).run(function, args)


class _Loops:
    """A loop, and the loops inside it that are handed its lists."""

    def __init__(self, emitter: Emitter, buffers: Buffers, in_place: bool) -> None:
        self._r, self._buffers = emitter.r, buffers
        self.turn = Turn(emitter, buffers, self._inner, in_place)

    def run(self, function: Function, args: Sequence[Datum]) -> Datum:
        """Its result, with every list in a buffer that nothing else has."""
        env, shape = dict(zip(function.params, args, strict=True)), loop_of(function)
        if isinstance(shape, Fold):
            return self._for(function, shape, env)
        return self._while(function, env)

    def _inner(self, call: Call, env: Env) -> Datum | None:
        if not is_loop(call.function):
            return None
        result = self.run(call.function, [self.turn.value(arg, env) for arg in call.args])
        return self.turn.own(result, call.type)

    def _for(self, function: Function, fold: Fold, env: Env) -> Datum:
        r, turn = self._r, self.turn
        r.require(turn.read(function.given, env), Status.UNDEFINED)
        last, counter = env[fold.counter], r.variable(turn.read(fold.first, env))
        state = self._start(fold.state, turn.value(fold.start, env))
        env = self._indexed(fold.step, env, fold.state)
        with self._turns(state) as (done, now):
            r.jump_if(r.test("sge", counter.get(), last), done)
            r.jump_if(now[fold.stop] if fold.stop else 0, done)
            counter.increase()
            after = turn.value(fold.step, {**env, **now, fold.counter: counter.get()})
            self._advance(state, now, after)
        return tuple(holder.get() for holder in state.values())

    def _while(self, function: Function, env: Env) -> Datum:
        r, turn, body, changing = self._r, self.turn, function.body, _changing(function)
        assert body is not None
        state = self._start(changing, [env[param] for param in changing])
        env, result = self._indexed(body, env, changing), Holder(r, function.returns)

        def last(node: Expr, env: Env) -> None:
            match node:
                case IfElse():
                    with r.when(turn.read(node.condition, env)), turn.branch():
                        last(node.then, env)
                    last(node.otherwise, env)
                case Let():
                    last(node.body, turn.named(node, env))
                case Call() if node.function is function:
                    args = dict(zip(function.params, node.args, strict=True))
                    self._advance(state, now, [turn.value(args[p], env) for p in changing])
                    r.jump(turned)
                case _:
                    result.set(turn.take(turn.value(node, env), node.type))
                    r.jump(done)

        with self._turns(state) as (done, now), r.block() as turned:
            r.require(turn.read(function.given, {**env, **now}), Status.UNDEFINED)
            last(body, {**env, **now})
        return result.get()

    def _indexed(self, body: Expr, env: Env, changing: Sequence[Var]) -> Env:
        fixed = {k: v for k, v in env.items() if isinstance(v, Items) and k not in changing}
        return {**env, **with_indexes(self._r, body, fixed)}

    def _start(self, names: Sequence[Var], values: Sequence[Datum]) -> dict[Var, Holder]:
        state = {name: Holder(self._r, name.type) for name in names}
        for name, value in zip(names, values, strict=True):
            state[name].set(self.turn.take(value, name.type))
        return state

    @contextmanager
    def _turns(self, state: Mapping[Var, Holder]) -> Iterator[tuple[Label, Env]]:
        r, turn = self._r, self.turn
        turn.depth += 1
        with r.forever() as done, r.temporaries():
            r.spend(2)
            yield done, {name: turn.own(holder.get(), name.type) for name, holder in state.items()}
        turn.depth -= 1

    def _advance(self, state: Mapping[Var, Holder], old: Env, values: Sequence[Datum]) -> None:
        """A list that is made afresh each turn goes into a buffer that the turn has done with."""
        turn, new = self.turn, dict(zip(state, values, strict=True))
        afresh = [name for name in new if isinstance(new[name], Items) and _is_flat(name.type)]
        new |= {name: turn.take(new[name], name.type) for name in new if name not in afresh}
        for name in afresh:
            spare = [old[n] for n in old if n.type == name.type and old[n] not in turn.used_up]
            if spare:
                turn.used_up.add(spare[0])
                new[name] = self._buffers.refill(spare[0].items, new[name], element_of(name.type))
            else:
                new[name] = turn.take(new[name], name.type)
        for name, holder in state.items():
            holder.set(new[name])


def _is_flat(type_: Type) -> bool:
    return not has_lists(element_of(type_))
