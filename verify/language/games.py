"""`Game(...)`, and what `losing` and the other notions mean.

Each notion is a definition in the language itself, so the kernel needs no rule about games.
"""

import ast
from collections.abc import Iterable
from functools import cache

from verify.language import build, definitions, pictures
from verify.language.coercion import is_data
from verify.language.scope import Alias, Builtin, ClaimName, Entity, Scope, arguments_of, is_none
from verify.language.source import NOWHERE, Source, Span
from verify.language.syntax import parse
from verify.language.tree import TRUE, Expr, Function, Game, Var
from verify.language.types import BOOL, INT, ListType, Type, has_reals

# The author's functions are `is_position`, `moves_of`, `after` and `score`. Every notion
# but `valid` is given `is_position(p)`. A list inside `any([...])` is evaluated whole: proving
# that the definition returns then proves that every move keeps to `valid` and to the measure.
_NOTIONS = """
def valid(p: Position) -> bool:
    return is_position(p)

def moves(p: Position) -> list[Move]:
    return list(moves_of(p))

def play(p: Position, move: Move) -> Position:
    given(move in moves_of(p))
    return after(p, move)

def options(p: Position) -> list[Position]:
    return [after(p, m) for m in moves_of(p)]

def winning_moves(p: Position) -> list[Move]:
    return [m for m in moves_of(p) if losing(after(p, m))]

def longest(p: Position) -> int:
    return max([0] + [1 + longest(after(p, m)) for m in moves_of(p)])

def reachable(p: Position) -> list[Position]:
    return distinct([p] + [q for m in moves_of(p) for q in reachable(after(p, m))])
"""
# Without `result` the value of a position is -1 or 1, so a bool holds it.
_NO_DRAWS = """
def losing(p: Position) -> bool:
    return not winning(p)

def drawn(p: Position) -> bool:
    return winning(p) and False
"""
_NORMAL_PLAY = """
def winning(p: Position) -> bool:
    return any([not winning(after(p, m)) for m in moves_of(p)])

def grundy(p: Position) -> int:
    return mex([grundy(after(p, m)) for m in moves_of(p)])
"""
_MISERE_PLAY = """
def winning(p: Position) -> bool:
    return any([not winning(after(p, m)) for m in moves_of(p)]) or list(moves_of(p)) == []
"""
_SCORED_PLAY = """
def value(p: Position) -> int:
    return final(p) if list(moves_of(p)) == [] else max([-value(after(p, m)) for m in moves_of(p)])

def final(p: Position) -> int:
    given(-1 <= score(p) <= 1)
    return score(p)

def winning(p: Position) -> bool:
    return value(p) > 0

def losing(p: Position) -> bool:
    return value(p) < 0

def drawn(p: Position) -> bool:
    return value(p) == 0
"""
_RECURSIVE = ("value", "winning", "grundy", "longest", "reachable")
_PRIVATE = ("value", "final")


def game(name: str, call: ast.Call, scope: Scope) -> Game:
    names = ["moves", "play", "valid", "measure", "result", "misere", "picture", "view", "marks"]
    found = arguments_of(call, [*names, "proof"], 1, scope)
    found = {key: node for key, node in found.items() if not is_none(node)}
    span = scope.span(call)

    def rule(key: str, params: Iterable[Type], returns: Type) -> Function | None:
        function = scope.resolve(found[key]) if key in found else None
        if key in found and not (
            isinstance(function, Function)
            and [param.type for param in function.params] == list(params)
            and function.returns == returns
        ):
            wanted = f"({', '.join(map(str, params))}) -> {returns}"
            raise scope.error(found[key], f"`{key}` must name a `def` of type {wanted}")
        return function if isinstance(function, Function) else None

    moves = scope.resolve(found["moves"]) if "moves" in found else None
    if not (
        isinstance(moves, Function)
        and len(moves.params) == 1
        and isinstance(moves.returns, ListType)
    ):
        raise scope.error(call, "`moves` must name a definition from a position to a list")
    position, move = moves.params[0].type, moves.returns.element
    if any(has_reals(type_) or not is_data(type_) for type_ in (position, move)):
        raise scope.error(call, "positions and moves hold ints and bools, not Reals or ranges")
    if "play" not in found and move != position:
        raise scope.error(call, f"without `play` a move is the next position, a {position}")
    p, m = Var(position, "p"), Var(move, "move")
    made = Game(
        name=name,
        span=span,
        position=position,
        move=move,
        moves=moves,
        play=rule("play", [position, move], position) or _default("play", (p, m), m, span),
        valid=rule("valid", [position], BOOL) or _default("valid", (p,), TRUE, span),
        measure=rule("measure", [position], INT),
        result=rule("result", [position], INT),
        misere=_misere(found.get("misere"), scope),
        picture=pictures.picture(found.get("picture"), scope),
        notions={},
        view=rule("view", [position], ListType(INT)),
        marks=pictures.marks(found.get("marks"), scope),
        proofs=_proofs(found.get("proof"), position, move, scope),
    )
    if made.misere and made.result:
        raise scope.error(call, "`result` already says who wins at the end; drop `misere`")
    _define_notions(made)
    return made


def _default(name: str, params: tuple[Var, ...], body: Expr, span: Span) -> Function:
    return Function(name, params, body.type, span, body=body)


def _proofs(node: ast.expr | None, position: Type, move: Type, scope: Scope) -> tuple[str, ...]:
    ids = []
    for item in node.elts if isinstance(node, ast.List | ast.Tuple) else [node] if node else []:
        claim = scope.resolve(item)
        types = [param.type for param in claim.params] if isinstance(claim, ClaimName) else []
        if not isinstance(claim, ClaimName) or types not in ([position], [position, move]):
            wanted = f"({position}) or ({position}, {move})"
            raise scope.error(item, f"`proof` must name claims whose parameters are {wanted}")
        ids.append(claim.id)
    return tuple(ids)


def _misere(node: ast.expr | None, scope: Scope) -> bool:
    if node is not None and not (isinstance(node, ast.Constant) and isinstance(node.value, bool)):
        raise scope.error(node, "`misere` is True or False")
    return node is not None and node.value is True


class _Prelude:
    def __init__(self, source: Source, entities: dict[str, Entity]) -> None:
        self.source = source
        self._entities = entities

    def lookup(self, name: str) -> Entity | None:
        return self._entities.get(name)

    def names(self) -> Iterable[str]:
        return self._entities

    def member(self, path: tuple[str, ...], name: str, span: Span) -> Entity:
        raise LookupError(name)


@cache
def _parsed(text_: str) -> tuple[Source, list[ast.FunctionDef]]:
    source = Source(NOWHERE.source.path, "<game>", tuple(text_.split("\n")), generated=True)
    return source, [node for node in parse(source).body if isinstance(node, ast.FunctionDef)]


def _define_notions(made: Game) -> None:
    ending = _NO_DRAWS + (_MISERE_PLAY if made.misere else _NORMAL_PLAY)
    source, nodes = _parsed(_NOTIONS + (_SCORED_PLAY if made.result else ending))
    entities: dict[str, Entity] = {
        **{name: Builtin(name) for name in ("given", "mex", "distinct")},
        **{"Position": Alias(made.position), "Move": Alias(made.move)},
        **{"is_position": made.valid, "moves_of": made.moves, "after": made.play},
        **({"score": made.result} if made.result else {}),
    }
    prelude = _Prelude(source, entities)
    notions = [definitions.header(node, Scope(prelude)) for node in nodes]
    entities.update({notion.name: notion for notion in notions})
    for notion, node in zip(notions, nodes, strict=True):
        definitions.define(notion, node, Scope(prelude))
        notion.game, notion.span = made, made.span
        if notion.name != "valid":
            is_position = build.call(made.valid, notion.params[0])
            notion.given = build.conjunction([is_position, notion.given])
        if notion.name in _RECURSIVE and made.measure:
            notion.measure = build.call(made.measure, notion.params[0])
        if notion.name not in _PRIVATE:
            made.notions[notion.name] = notion
