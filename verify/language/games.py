"""`Game(...)`, and the definitions that build a game from their arguments.

A game that depends on values is one game, a `Family`, whose positions start with those values.
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from verify.language import annotations, build, definitions, notions, pictures
from verify.language.coercion import as_sequence, coerce, fields, is_data
from verify.language.limits import INSTANCES_DEEP
from verify.language.lowering import calls, closures, flow, functions
from verify.language.lowering.sites import Site, note_order
from verify.language.operators import listed
from verify.language.scope import (
    Builtin,
    ClaimName,
    Closure,
    Family,
    GameShape,
    NeedsNormalPlay,
    Operand,
    Scope,
    Template,
    arguments_of,
    is_none,
)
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
    is_same,
    kind_of,
)

_RULES = ("moves", "play", "valid", "measure", "result", "view")
_OPTIONS = (*_RULES[:5], "misere", "picture", "view", "marks", "proof")
# Where no rule has an annotation, the positions are of the first of these that all rules take.
_USUAL = (
    *(INT, ListType(INT), TupleType((INT, INT)), TupleType((INT, INT, INT))),
    *(ListType(INT, "tuple"), STR, ListType(INT, "frozenset"), TupleType((INT, BOOL))),
    *(ListType(ListType(INT)), ListType(TupleType((INT, INT)), "frozenset")),
)


@dataclass(frozen=True)
class Wanted:
    """What the place of a game says of it."""

    name: str = "Game(...)"
    position: Type | None = None
    move: Type | None = None
    is_constant: bool = False  # it is `NAME = ...`, so its values are known once and for all


def made_by(node: ast.Call, scope: Scope, wanted: Wanted | None = None) -> Closure | None:
    """The game that a call makes, if it makes one."""
    callee = scope.resolve(node.func)
    if callee == Builtin("Game"):
        return _game(node, scope, wanted or Wanted())
    if isinstance(callee, Closure) and isinstance(callee.code, Template) and builds(callee.code):
        return built(callee, calls.site_of(node, scope), wanted)
    return None


def wanted_by(name: str, annotation: ast.expr | None, scope: Scope) -> Wanted:
    shape = annotations.shape_of(annotation, scope)
    types = annotations.types_in(shape) if isinstance(shape, GameShape) else []
    known = [
        t
        for t in types
        if all(annotations.key_of(v) in scope.local for v in annotations.variables_in(t))
    ]
    exact = (
        [annotations.substituted(type_, scope.local) for type_ in known] if known == types else []
    )
    return Wanted(name, exact[0] if exact else None, exact[1] if exact[1:] else None)


def built(builder: Closure, site: Site, outer: Wanted | None = None) -> Closure:
    """The game that a definition returns. Its body is read afresh, with these arguments."""
    template, shared = builder.code, site.scope.home.shared
    assert isinstance(template, Template)
    if builder.values or shared.depth >= INSTANCES_DEEP:
        raise site.error(f"`{site.name}` builds a game, so it is neither nested nor recursive")
    names = {**template.outer, **functions.arguments(template, (), site)}
    scope = Scope(template.home, names, site.scope.size)
    *helpers, last = definitions.without_docstring(template.node)
    for node in helpers:
        if not isinstance(node, ast.FunctionDef):
            raise scope.error(
                node, "what builds a game has only `def`s, and then `return Game(...)`"
            )
        definitions.check_signature(node, scope)
        if node.name in scope.local:
            raise scope.error(node, f"`{node.name}` already has a value")
        scope = scope.plus({node.name: closures.lifted(node, scope)})
    wanted = wanted_by(f"{template.name}(...)", template.node.returns, scope)
    if outer and outer.is_constant and any(isinstance(each, Expr) for each in names.values()):
        wanted = replace(wanted, name=outer.name, is_constant=True)
    shared.depth += 1
    try:
        result = last.value if isinstance(last, ast.Return) else None
        game = made_by(result, scope, wanted) if isinstance(result, ast.Call) else None
    finally:
        shared.depth -= 1
    if game is None:
        raise scope.error(last, "what builds a game ends with `return Game(...)`")
    return game


def builds(template: Template) -> bool:
    scope, node = Scope(template.home, template.outer), template.node
    if isinstance(annotations.shape_of(node.returns, scope), GameShape):
        return True
    match node.body[-1]:
        case ast.Return(value=ast.Call(func=ast.Name(id="Game") as maker)):
            return scope.resolve(maker) == Builtin("Game")
    return False


def types_of(game: Closure) -> list[Type]:
    """Those of its positions and of its moves."""
    return [game.code.position, game.code.move] if isinstance(game.code, Game | Family) else []


def notion(game: Closure, name: str, *args: Expr) -> Expr:
    assert isinstance(game.code, Game | Family)
    return build.call(game.code.notions[name], *game.values, *args)


def require(given: Operand, shape: GameShape, exact: Sequence[Type], what: str, span: Span) -> None:
    if not (isinstance(given, Closure) and isinstance(given.code, Game | Family)):
        raise SourceError.at(span, f"{what} must be a game")
    for wanted, actual, part in zip(exact, types_of(given), ("positions", "moves"), strict=False):
        if not is_same(wanted, actual):
            raise SourceError.at(span, f"the {part} of {what} must be {wanted}, not {actual}")
    if shape.normal and "grundy" not in given.code.notions:
        raise NeedsNormalPlay.at(span, f"{what} needs normal play: no `result` and no `misere`")


def _game(call: ast.Call, scope: Scope, wanted: Wanted) -> Closure:
    found = arguments_of(call, _OPTIONS, 1, scope)
    found = {key: node for key, node in found.items() if not is_none(node)}
    rules = {key: closures.closure(found[key], scope) for key in _RULES if key in found}
    if not rules.get("moves"):
        raise scope.error(call, "`moves` must name a definition from a position to a list")
    for key in (key for key, rule in rules.items() if rule is None):
        raise scope.error(found[key], f"`{key}` must name a `def`, or be a `lambda`")
    given = {key: rule for key, rule in rules.items() if rule}
    values = () if wanted.is_constant else (*{v: None for r in given.values() for v in r.values},)
    places = [(r.code, *(values.index(v) for v in r.values if values)) for r in given.values()]
    options = [ast.dump(node) if key not in given else key for key, node in found.items()]
    same = repr((wanted, [v.type for v in values], options)), *places
    made = scope.home.shared.made
    if wanted.is_constant or same not in made:
        maker = _Maker(call, found, given, values, wanted, scope)
        game = maker.game([wanted.position] if wanted.position else maker.positions())
        if wanted.is_constant:
            return Closure(game)
        made[same] = _family(game, len(values)) if values else game
    return Closure(made[same], values)


@dataclass(frozen=True)
class _Maker:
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


def _family(game: Game, count: int) -> Family:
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
