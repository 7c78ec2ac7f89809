"""The rules that `Game(...)` is given, as typed definitions, and the game that they make."""

import ast
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from verify.frozen import frozen
from verify.language import build
from verify.language.checking import annotations, notions, pictures
from verify.language.checking.coercion import as_sequence, coerce, fields, is_data
from verify.language.checking.operators import listed
from verify.language.checking.scope import (
    ClaimName,
    Closure,
    Family,
    Scope,
    Template,
)
from verify.language.lowering import calls, flow
from verify.language.lowering.sites import Site, note_order
from verify.language.source import SourceError, Span
from verify.language.tree import TRUE, Call, Comprehension, Expr, For, Function, Game, Var
from verify.language.types import (
    BOOL,
    INT,
    STR,
    ListType,
    TupleType,
    Type,
    element_of,
    has_reals,
    kind_of,
)

# Where no rule has an annotation, the positions are of the first of these that all rules take.
_USUAL = (
    *(INT, ListType(INT), TupleType((INT, INT)), TupleType((INT, INT, INT))),
    *(ListType(INT, "tuple"), STR, ListType(INT, "frozenset"), TupleType((INT, BOOL))),
    *(ListType(ListType(INT)), ListType(TupleType((INT, INT)), "frozenset")),
)


@frozen
class Wanted:
    """What the place of a game says of it."""

    name: str = "Game(...)"
    position: Type | None = None
    move: Type | None = None
    is_constant: bool = False  # it is `NAME = ...`, so its values are known once and for all


@frozen
class Rules:
    call: ast.Call
    nodes: Mapping[str, ast.expr]
    rules: Mapping[str, Closure]
    values: tuple[Expr, ...]  # those that its positions start with
    wanted: Wanted
    scope: Scope

    def positions(self) -> Sequence[Type]:
        for rule in self.rules.values():
            if isinstance(rule.code, Function) and rule.code.params[len(rule.values) :]:
                return [rule.code.params[len(rule.values)].type]
            if isinstance(rule.code, Template) and (params := flow.parameters(rule.code.node)):
                home = Scope(rule.code.home, rule.code.outer)
                if (written := params[0].annotation) and annotations.shape_of(written, home):
                    return [annotations.annotation(written, home)]
        return _USUAL

    def game(self, positions: Sequence[Type]) -> Game:
        errors = []
        for position in positions:
            try:
                return self._game_on(position)
            except SourceError as error:
                errors.append(error)
        if len(errors) == 1 or len({str(error) for error in errors}) == 1:
            raise errors[0]
        cause = (
            f"say what a position is, as in `name: Game[int] = ...`; if an int, {errors[0].cause}"
        )
        raise self.scope.error(self.call, cause)

    def _game_on(self, own: Type) -> Game:
        scope, span = self.scope, self.scope.span(self.call)
        position = TupleType((*(v.type for v in self.values), own)) if self.values else own
        try:
            moves = self._rule("moves", [position], partial(self._as_moves, own))
        except _Misfit:
            cause = "`moves` must name a definition from a position to a list"
            raise scope.error(self.call, cause) from None
        move = element_of(moves.returns)
        plain = all(is_data(type_) and not has_reals(type_) for type_ in (own, move))
        if not plain or any(has_reals(value.type) for value in self.values):
            raise scope.error(
                self.call, "positions and moves hold ints and bools, not Reals or ranges"
            )
        p, m = Var(position, "p"), Var(move, "move")

        def rule(key: str, gives: Type, *more: Type) -> Function | None:
            def result(found: Expr, whole: Var) -> Expr:
                found = coerce(found, gives, scope.span(self.nodes[key]), "")
                return self._whole(whole, found) if key == "play" else found

            try:
                return self._rule(key, [position, *more], result) if key in self.rules else None
            except _Misfit:
                wanted = f"({', '.join(map(str, [own, *more]))}) -> {gives}"
                raise scope.error(
                    self.nodes[key], f"`{key}` must name a `def` of type {wanted}"
                ) from None

        made = Game(
            name=self.wanted.name,
            span=span,
            position=position,
            move=move,
            moves=moves,
            play=rule("play", own, move) or _default("play", (p, m), self._whole(p, m), span),
            valid=rule("valid", BOOL) or _default("valid", (p,), TRUE, span),
            measure=rule("measure", INT),
            result=rule("result", INT),
            misere=_misere(self.nodes.get("misere"), scope),
            picture=None if self.values else pictures.picture(self.nodes.get("picture"), scope),
            notions={},
            captures=bool(self.values),
            view=rule("view", ListType(INT)),
            marks=pictures.marks(self.nodes.get("marks"), scope),
            proofs=_proofs(self.nodes.get("proof"), position, move, scope),
        )
        if made.misere and made.result:
            raise scope.error(self.call, "`result` already says who wins at the end; drop `misere`")
        notions.define_notions(made, scope.home)
        return made

    def _rule(
        self, key: str, takes: Sequence[Type], result: Callable[[Expr, Var], Expr]
    ) -> Function:
        rule, span = self.rules[key], self.scope.span(self.nodes[key])
        params = tuple(Var(type_, name) for type_, name in zip(takes, ("p", "move"), strict=False))
        *kept, own = fields(params[0]) if self.values else params[:1]
        values = tuple(kept[self.values.index(v)] if kept else v for v in rule.values)
        try:
            site = Site(key, [own, *params[1:]], {}, span, self.scope)
            found = calls.applied(Closure(rule.code, values), site)
            body = result(found, params[0])
        except SourceError as error:
            is_here = str(error) == str(SourceError.at(span, error.cause))
            raise (_Misfit() if is_here else error) from None
        if isinstance(body, Call) and body.args == params and body.function.returns is body.type:
            return body.function
        return _default(key, params, body, span)

    def _as_moves(self, position: Type, found: Expr, _: Var) -> Expr:
        span = self.scope.span(self.nodes["moves"])
        items = as_sequence(found, span, "")
        note_order(items, span, self.scope)
        move = self.wanted.move or (None if "play" in self.rules else position)
        move = move or annotations.inhabited(element_of(items.type))
        if kind_of(items.type) == "range" and move == INT:
            return items
        try:
            return coerce(listed(items), ListType(move), span, "")
        except SourceError:
            if "play" in self.rules:
                raise
            cause = f"without `play` a move is the next position, a {position}"
            raise self.scope.error(self.call, cause) from None

    def _whole(self, old: Var, position: Expr) -> Expr:
        return build.tuple_of([*fields(old)[:-1], position]) if self.values else position


class _Misfit(Exception):
    """A rule does not take or give what it should."""


def family(game: Game, count: int) -> Family:
    *kept, position = fields(Var(game.position, "_"))

    def own(name: str, inner: Function) -> Function:
        params = (
            *(Var(part.type, "_") for part in kept),
            Var(position.type, "p"),
            *inner.params[1:],
        )
        body = build.call(inner, build.tuple_of(params[: count + 1]), *params[count + 1 :])
        if name == "play":
            body = fields(body)[-1]
        elif name in ("options", "reachable"):
            whole = Var(game.position, "_")
            body = Comprehension(ListType(position.type), (For(whole, body),), fields(whole)[-1])
        return _default(name, params, body, game.span)

    return Family(game, position.type, game.move, {n: own(n, f) for n, f in game.notions.items()})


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
