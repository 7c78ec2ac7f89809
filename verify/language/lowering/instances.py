"""Making the function that a `def` or a `lambda` is for one way of calling it."""

import ast
from contextlib import suppress

from verify.language import build, walk
from verify.language.checking import definitions, expressions
from verify.language.checking.coercion import fits
from verify.language.checking.scope import (
    Entity,
    Scope,
    Shared,
    Template,
)
from verify.language.limits import INSTANCES, INSTANCES_DEEP
from verify.language.lowering import bodies, flow, generators
from verify.language.lowering.sites import Site
from verify.language.lowering.slots import Slot
from verify.language.source import SourceError
from verify.language.standard import is_standard, standard_name
from verify.language.tree import Function, Var
from verify.language.types import (
    BOOL,
    INT,
    ListType,
    Type,
    is_same,
)

_GUESSES = 12  # at the type of a recursive definition's result


def instantiate(
    template: Template, key: object, names: dict[str, Entity], own: tuple[Var, ...], site: Site
) -> None:
    shared = template.home.shared
    if shared.depth >= INSTANCES_DEEP or len(shared.instances) >= INSTANCES:
        raise site.error(f"`{site.name}` is called with ever more types; annotate its parameters")
    shared.depth += 1
    try:
        _guess_result(template, key, {**template.outer, **names}, (*template.captured, *own))
    except SourceError as error:
        if is_standard(template.home.source) and error.file == template.home.source.name:
            raise type(error).at(site.span, error.cause) from None
        raise
    finally:
        shared.depth -= 1


def _guess_result(
    template: Template, key: object, names: dict[str, Entity], params: tuple[Var, ...]
) -> None:
    """A recursive call needs the type of the result, so that is guessed until the body agrees."""
    node, shared = template.node, template.home.shared
    outside = Scope(template.home, names)
    declared = definitions.declared_result(node, outside)
    first = ListType(INT, vacant=True) if generators.is_generator(node) else INT
    guesses, tried, errors = [declared or first], set[str](), []
    while guesses and len(tried) < _GUESSES:
        if repr(guess := guesses.pop(0)) in tried:
            continue
        tried.add(repr(guess))
        function = Function(template.name, params, guess, outside.span(node))
        function.opaque = (standard_name(function) or "").startswith("unknowns.any_")
        since, slot = len(shared.instances), Slot(declared, fixed=bool(declared))
        template.instances[key] = function
        shared.instances.append((template, key, function))
        try:
            bodies.define(function, node, Scope(template.home, names), slot)
        except (SourceError, RecursionError) as error:
            _withdraw(since, shared)
            if declared or function not in shared.called or isinstance(error, RecursionError):
                raise
            errors.append(error)
            guesses = [
                *([slot.type] if slot.type else []),
                *guesses,
                *_plain_results(node, outside),
            ]
            continue
        assert slot.type
        if function not in shared.called or is_same(slot.type, guess):
            function.returns = slot.type
            return
        _withdraw(since, shared)
        # What comes out narrower than the guess is converted to it.
        declared = guess if fits(slot.type, guess) else None
        tried.discard(repr(declared))
        guesses.insert(0, declared or slot.type)
    cause = f"the result of `{template.name}` has no one type; annotate it"
    raise errors[min(1, len(errors) - 1)] if errors else outside.error(node, cause)


def _plain_results(node: ast.FunctionDef, scope: Scope) -> list[Type]:
    """The types of the results that call nothing; and then any that a result often has."""
    found = []
    for each in flow.statements(node.body):
        if isinstance(each, ast.Return) and each.value:
            with suppress(SourceError):
                if not any(isinstance(inner, ast.Call) for inner in ast.walk(each)):
                    found.append(expressions.value(each.value, scope).type)
    return [*found, BOOL, ListType(INT, vacant=True)]


def _withdraw(since: int, shared: Shared) -> None:
    """Forget an instance, and those made since that call it. What still calls one is refused."""
    failed = shared.instances[since][2]
    for entry in shared.instances[since:]:
        template, key, function = entry
        if function is failed or failed in walk.functions(build.call(function)):
            shared.withdrawn.add(function)
            shared.instances.remove(entry)
            del template.instances[key]
