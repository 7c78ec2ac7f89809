"""The two shapes of definition that a loop is lowered to. An engine may run them as loops.

for    f(k, ...) = start if k <= first else (state := f(k - 1, ...); step)
while  f(state..., ...) calls itself only as the last thing that it does
"""

from verify.frozen import frozen
from verify.language.tree import Expr, Function, IfElse, Let, Prim, Var
from verify.language.walk import variables_of

# No author's name has a space.
FOR, WHILE, STOPPED = "for loop", "while loop", "has stopped"


@frozen
class Fold:
    """`state = start`; then, for `counter` from `first + 1` to the first argument, `state = step`.

    The definition's `given` holds at each of these if it does at the last.
    """

    counter: Var
    first: Expr
    state: tuple[Var, ...]
    start: Expr
    step: Expr
    stop: Var | None  # the last of `state`; once it is true, `step` changes nothing


@frozen
class Tail:
    """A call of itself may set the parameters and start the body again."""


def loop_of(function: Function) -> Fold | Tail | None:
    match function.body:
        case IfElse(
            condition=Prim(args=(Var() as counter, first)), then=start, otherwise=Let() as turn
        ) if function.name == FOR:
            state = tuple(variables_of(turn.pattern))
            stop = state[-1] if state and state[-1].name == STOPPED else None
            return Fold(counter, first, state, start, turn.body, stop)
    return Tail() if function.name == WHILE else None
