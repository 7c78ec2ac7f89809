"""One claim file: its top-level names, each checked when it is first needed."""

import ast
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Protocol

from verify.language import build, walk
from verify.language.checking import (
    annotations,
    definitions,
    games,
    options,
    parameters,
    proofs,
    statements,
)
from verify.language.checking.scope import (
    CORE_NAMES,
    Alias,
    Argument,
    Builtin,
    ClaimName,
    Closure,
    Entity,
    FunctionShape,
    GameShape,
    Package,
    Scope,
    Shared,
    Template,
    is_none,
)
from verify.language.checking.syntax import parse
from verify.language.claims import BadClaim, Claim
from verify.language.lowering import closures, functions
from verify.language.source import Source, SourceError, Span
from verify.language.standard import standard_name
from verify.language.tree import Function, Game
from verify.language.types import variable

Declaration = ast.FunctionDef | ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom
_TOO_LONG = "this is too long or rests on too long a chain of names; split it up"


class Importer(Protocol):
    shared: Shared

    def member(
        self, importer: "Module", path: tuple[str, ...], name: str, span: Span
    ) -> Entity: ...
    def require(self, importer: "Module", path: tuple[str, ...], span: Span) -> None: ...
    def defer(self, function: Function, node: ast.FunctionDef, home: "Module") -> None: ...
    def complete(self, function: Function) -> None: ...


class Module:
    def __init__(self, source: Source, importer: Importer, outer: "Module | None" = None) -> None:
        """`outer` is the file that a proposed proof would be pasted into."""
        self.source, self._importer, self._outer = source, importer, outer
        self.shared = importer.shared
        self._declared: dict[str, tuple[Declaration, ast.alias | None]] = {}
        self._checked: dict[str, Entity | SourceError | None] = {}
        self._claims: dict[str, Claim | BadClaim] = {}
        for node in parse(source).body:
            self._declare(node)

    def names(self) -> Iterable[str]:
        return self._declared

    def lookup(self, name: str) -> Entity | None:
        if name not in self._declared:
            return self._outer.lookup(name) if self._outer else None
        node, alias = self._declared[name]
        if name not in self._checked:
            self._checked[name] = None
            try:
                self._checked[name] = self._check(name, node, alias)
            except SourceError as error:
                self._checked[name] = error
            except RecursionError:
                self._checked[name] = Scope(self).error(node, _TOO_LONG)
        entity = self._checked[name]
        if entity is None:
            raise Scope(self).error(node, f"`{name}` is defined in terms of itself")
        if isinstance(entity, SourceError):
            raise entity.with_traceback(None)
        return entity

    def member(self, path: tuple[str, ...], name: str, span: Span) -> Entity:
        return self._importer.member(self, path, name, span)

    def beside(self, source: Source) -> "Module":
        """This file's names, for text that stands elsewhere."""
        module = Module(replace(source, lines=()), self._importer, self)
        module.source = source
        return module

    def claim_names(self) -> list[str]:
        """The claims of this file, with any that only look like one, so that none is lost."""
        return [
            name
            for name, (node, _) in self._declared.items()
            if isinstance(node, ast.FunctionDef)
            and node.decorator_list
            and not isinstance(self._try(name), Argument | Function | Closure)
        ]

    def imported_claims(self) -> list[ClaimName]:
        found = (self._try(name) for name, (_, alias) in self._declared.items() if alias)
        return [entity for entity in found if isinstance(entity, ClaimName)]

    def claim(self, name: str) -> Claim | BadClaim:
        if name not in self._claims:
            self._claims[name] = self._claim(name)
        return self._claims[name]

    def errors(self) -> list[SourceError]:
        """The faults of everything in the file but its claims, used or not."""
        found: list[SourceError] = []
        claims = set(self.claim_names())
        for name in [name for name in self._declared if name not in claims]:
            try:
                entity = self.lookup(name)
                if isinstance(entity, Function):
                    self._importer.complete(entity)
                    self._complete_helpers(entity)
                elif isinstance(entity, Closure) and isinstance(entity.code, Template):
                    if not games.builds(entity.code):
                        functions.check_if_typed(entity.code)
                elif isinstance(entity, Argument) and entity.home is self:
                    proofs.check_argument(entity)
            except SourceError as error:
                found.append(error)
            except RecursionError:
                found.append(Scope(self).error(self._declared[name][0], _TOO_LONG))
        return found

    def complete(self, *roots: object) -> None:
        """Check the body of every definition that `roots` reach."""
        found = walk.functions(*roots, prepare=self._importer.complete)
        for game in {function.game: None for function in found if function.game}:
            rules = [game.moves, game.play, game.valid, game.measure, game.result, game.view]
            walk.functions(*(build.call(r) for r in rules if r), prepare=self._importer.complete)

    def _complete_helpers(self, function: Function) -> None:
        """Those of the library. Any other definition is checked in its own turn."""
        found = [function]
        for caller in found:
            self._importer.complete(caller)
            read = (
                f
                for f in walk.called_by(caller)
                if standard_name(f) or f.name not in self._declared
            )
            found += [f for f in read if f not in found and (f.body or standard_name(f))]

    def _try(self, name: str) -> Entity | None:
        try:
            return self.lookup(name)
        except SourceError:
            return None

    def _claim(self, name: str) -> Claim | BadClaim:
        node, scope = self._declared[name][0], Scope(self)
        if not isinstance(node, ast.FunctionDef):
            raise LookupError(name)
        try:
            header = self.lookup(name)
            if not isinstance(header, ClaimName):
                raise LookupError(name)
            claim = replace(statements.claim(header, node, scope), home=self)
            self.complete(*walk.parts_of(claim), claim.check)
        except SourceError as error:
            message = str(error)
        except RecursionError:
            message = str(scope.error(node, _TOO_LONG))
        else:
            return claim
        id_, title = f"{self.source.name}::{name}", statements.title_of(node)
        return BadClaim(id_, name, title, scope.span(node), message)

    def _declare(self, node: ast.stmt) -> None:
        # Anything else could change what Python would make of the file, so the file is refused.
        match node:
            case ast.Expr(value=ast.Constant(value=str())):
                pass
            case ast.FunctionDef(name=name):
                self._add(name, node)
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                self._add(name, node)
            case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)) if len(
                names
            ) == len(values):
                for target, written in zip(names, values, strict=True):
                    self._declare(ast.copy_location(ast.Assign([target], written), target))
            case ast.Import() | ast.ImportFrom():
                for alias in node.names:
                    if alias.name == "*":
                        raise Scope(self).error(node, "name what is imported; `*` is not allowed")
                    self._add(alias.asname or alias.name.split(".")[0], node, alias)
            case _:
                cause = "a claim file holds only imports, `NAME = ...` and `def`; nothing runs"
                raise Scope(self).error(node, cause)

    def _add(self, name: str, node: Declaration, alias: ast.alias | None = None) -> None:
        earlier = self._declared.get(name) or (self._outer and self._outer._declared.get(name))
        if earlier and not (alias and _origin(node, alias) == _origin(*earlier)):
            raise Scope(self).error(
                node, f"`{name}` is already defined on line {earlier[0].lineno}"
            )
        if name in CORE_NAMES:
            self._refuse_earlier_uses(name, node)
        self._declared[name] = node, alias

    def _refuse_earlier_uses(self, name: str, node: Declaration) -> None:
        """Above its new definition, Python may still read the name as the built-in."""
        for earlier in dict.fromkeys(earlier for earlier, _ in self._declared.values()):
            for use in ast.walk(earlier):
                if isinstance(use, ast.Name) and use.id == name:
                    cause = f"`{name}` is a built-in that line {use.lineno} uses; rename this one"
                    raise Scope(self).error(node, cause)

    def _check(self, name: str, node: Declaration, alias: ast.alias | None) -> Entity:
        scope = Scope(self)
        if isinstance(node, ast.FunctionDef):
            return self._function(node, scope)
        if isinstance(node, ast.Assign | ast.AnnAssign):
            return _constant(name, node, scope)
        path, member = _origin(node, alias)
        if member:
            return self.member(path, member, scope.span(alias or node))
        self._importer.require(self, path, scope.span(node))
        return Package(path, self)

    def _function(self, node: ast.FunctionDef, scope: Scope) -> Entity:
        marks = [definitions.mark_of(mark, scope) for mark in node.decorator_list]
        if marks not in ([Builtin("claim")], [Builtin("argument")]):
            definitions.check_signature(node, scope)
            if function := definitions.header(node, scope):
                self._importer.defer(function, node, self)
            return function or Closure(Template(node.name, node, self))
        if node.returns and not is_none(node.returns):
            raise scope.error(node.returns, "a claim or an argument returns nothing")
        if marks == [Builtin("argument")]:
            return Argument(node, self)
        tied = partial(statements.tied_parameters, node.decorator_list[0], scope=scope)
        return parameters.claim_name(f"{self.source.name}::{node.name}", node, scope, tied)


def _origin(node: Declaration, alias: ast.alias | None) -> tuple[tuple[str, ...], str | None]:
    """The module that an import names, and the member of it. A leading "" is a leading dot."""
    if isinstance(node, ast.ImportFrom) and alias:
        return ("",) * node.level + tuple(node.module.split(".") if node.module else ()), alias.name
    if isinstance(node, ast.Import) and alias:
        path = tuple(alias.name.split("."))
        return path if alias.asname else path[:1], None
    return (), None


def _constant(name: str, node: ast.Assign | ast.AnnAssign, scope: Scope) -> Entity:
    written = node.value
    if written is None:
        raise scope.error(node, f"`{name}` needs a value")
    subject = written.left if isinstance(written, ast.BinOp) else written
    head = scope.resolve(subject.value if isinstance(subject, ast.Subscript) else subject)
    is_shape = isinstance(head, Builtin) and head.name in ("Callable", "Game", "NormalGame")
    if is_shape and isinstance(written, ast.Subscript):
        shape = annotations.shape_of(written, scope)
        assert isinstance(shape, FunctionShape | GameShape)
        return shape
    if annotations.names_a_type(head):
        return Alias(annotations.pattern_of(written, scope))
    if isinstance(written, ast.Constant) and isinstance(written.value, str):
        return written.value
    if isinstance(head, Function | Game | Closure | str) and isinstance(
        written, ast.Name | ast.Attribute
    ):
        return head
    if options.is_tie(written, scope):
        return options.ties(written, scope)
    if scope.builtin_called(written) == "TypeVar":
        return Alias(variable(name))
    if isinstance(written, ast.Call):
        wanted = games.wanted_by(name, getattr(node, "annotation", None), scope)
        game = games.made_by(written, scope, replace(wanted, is_constant=True))
        if game:
            return game.code if isinstance(game.code, Game) else game
    if function := closures.closure(written, scope):
        return function
    body = definitions.assignment(node, scope)[1]
    return build.call(Function(name, (), body.type, scope.span(node), body=body))
