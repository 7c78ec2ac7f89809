"""The positions that `verify explore` is asked about."""

import ast
from itertools import count

from verify.cli.questions import NamedGame, Unanswerable
from verify.frozen import frozen
from verify.language import walk
from verify.language.checking.scope import PYTHON_NAMES, suggest
from verify.language.tree import Expr, Let, Var
from verify.language.types import INT, TupleType

_NAMES = 3


@frozen
class Family:
    """The positions that an expression gives, as its names range over the natural numbers."""

    named: NamedGame
    names: tuple[str, ...]
    source: str
    params: tuple[Var, ...]
    position: Expr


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
    if not 1 <= len(names) <= _NAMES:
        hint = "".join(suggest(name, named.module.names()) for name in names if len(name) > 2)
        has = f"{len(names)} ({', '.join(names)})" if names else "none"
        raise Unanswerable(f"the position needs one, two or three free names, and has {has}{hint}")
    return names


def _default_names(named: NamedGame) -> tuple[str, ...]:
    """Those that the rules use themselves, where they can be."""
    game = named.game
    (whole,) = game.moves.params
    choices: list[tuple[str, ...]]
    if game.position == INT:
        choices = [(whole.name,)]
    elif game.position in [TupleType((INT,) * width) for width in range(2, _NAMES + 1)]:
        width = len(getattr(game.position, "items", ()))
        lets = [n for n in walk.nodes(game.moves.body) if isinstance(n, Let) and n.value is whole]
        choices = [tuple(var.name for var in walk.variables_of(let.pattern)) for let in lets]
        choices = [
            *(names for names in choices if len(set(names) - {"_"}) == width),
            (*"abc"[:width],),
        ]
    else:
        raise Unanswerable(
            f"a position of {named.name} is a {game.position}, so say which ones to explore: "
            'add an expression in up to three free names, such as "[a, b]" or "(n, 3)"'
        )
    return tuple(unused(name, named) for name in choices[0])


def unused(name: str, named: NamedGame) -> str:
    taken = {*named.module.names(), *PYTHON_NAMES, "claim", "given", "show"}
    return next(n for n in (f"{name}{i if i > 1 else ''}" for i in count(1)) if n not in taken)
