"""A definition that calls itself only last of all is a loop. Nothing about it is remembered."""

from collections.abc import Callable, Sequence
from functools import cache

from verify.engines.native.data import Datum, Holder
from verify.engines.native.expressions import Emitter
from verify.engines.native.functions import Status
from verify.engines.native.memory import has_lists
from verify.engines.native.streams import Env, bind, with_indexes
from verify.language import walk
from verify.language.tree import Call, Expr, Function, IfElse, Let, Var


def _last_calls(node: Expr | None, function: Function) -> list[Call]:
    match node:
        case IfElse():
            return _last_calls(node.then, function) + _last_calls(node.otherwise, function)
        case Let():
            return _last_calls(node.body, function)
    return [node] if isinstance(node, Call) and node.function is function else []


@cache
def is_loop(function: Function) -> bool:
    # With one parameter, many calls tend to run into the same few: those are worth remembering.
    if function.game or len(function.params) < 2 or walk.cycle_of(function) != [function]:
        return False
    nodes = walk.nodes(function.given, function.body)
    calls = [node for node in nodes if isinstance(node, Call) and node.function is function]
    simple = all(not has_lists(param.type) for param in _changing(function))
    return simple and len(calls) == len(_last_calls(function.body, function))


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
    r, body = emitter.r, function.body
    assert body is not None
    env = dict(zip(function.params, args, strict=True))
    state = {param: Holder(r, param.type) for param in _changing(function)}
    for param, holder in state.items():
        holder.set(env.pop(param))
    fixed, result = with_indexes(r, body, env), Holder(r, function.returns)

    def last(node: Expr, env: Env, again: Callable[[], None]) -> None:
        match node:
            case IfElse():
                with r.when(emitter.value(node.condition, env)):
                    last(node.then, env, again)
                last(node.otherwise, env, again)
            case Let(pattern=pattern, value=value):
                last(node.body, bind(r, pattern, emitter.value(value, env), value.type, env), again)
            case Call() if node.function is function:
                pairs = zip(function.params, node.args, strict=True)
                values = {param: emitter.value(arg, env) for param, arg in pairs if param in state}
                for param, value in values.items():
                    state[param].set(value)
                again()
            case _:
                result.set(emitter.value(node, env))
                r.jump(done)

    with r.forever() as done, r.temporaries(), r.block() as turned:
        r.spend(2)
        inner = {**fixed, **{param: holder.get() for param, holder in state.items()}}
        r.require(emitter.value(function.given, inner), Status.UNDEFINED)
        last(body, inner, lambda: r.jump(turned))
    return result.get()
