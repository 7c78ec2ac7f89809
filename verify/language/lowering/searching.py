"""A loop that only looks for a reason to stop, as an `any`."""

import ast
from collections.abc import Sequence

from verify.language.checking import operators
from verify.language.checking.scope import Scope
from verify.language.definedness import is_plainly_defined
from verify.language.lowering import (
    blocks,
    flow,
    turns,
)
from verify.language.lowering.sites import note_order
from verify.language.lowering.targets import names_in
from verify.language.tree import (
    FALSE,
    TRUE,
    Expr,
    Filter,
    Quantifier,
)
from verify.language.types import BOOL


def one_ending(node: ast.For, scope: Scope, live: flow.Liveness) -> list[ast.stmt] | None:
    """What runs when the loop stops early, if that is always the same and is all that it does."""
    own = set(names_in(node.target))
    stops = [jump for jump in flow.jumps(node.body) if not isinstance(jump, ast.Continue)]
    ending = stops[:1]
    if len(stops) == 1 and isinstance(stops[0], ast.Break):
        branches = [
            b
            for s in flow.statements(node.body)
            if isinstance(s, ast.If)
            for b in (s.body, s.orelse)
        ]
        ending = next((branch for branch in branches if branch[-1:] == stops), stops)
        if flow.jumps(ending) != stops:
            return None
    elif any(isinstance(stop, ast.Break) or ast.dump(stop) != ast.dump(stops[0]) for stop in stops):
        return None
    others = [s for s in flow.statements(node.body) if s not in set(flow.statements(ending))]
    own |= flow.changed_names(map(_alone, others)) & scope.local.keys()
    used = set().union(*map(flow.read_names, ending)) | flow.changed_names(ending)
    plain = not own & (used | live.turn[node] | live.after[node])
    return ending if plain else None


def _alone(node: ast.stmt) -> ast.stmt:
    """A statement by itself, without those inside it."""
    if isinstance(node, ast.For):
        return ast.For(node.target, node.iter, [], [])
    return ast.Pass() if isinstance(node, ast.If | ast.While) else node


def searched(
    node: ast.For,
    items: Expr,
    ending: list[ast.stmt],
    rest: Sequence[ast.stmt],
    scopes: tuple[Scope, Scope],
    exits: blocks.Exits,
) -> Expr:
    (scope, inside), span = scopes, turns.header(node, scopes[0])
    ends: list[Scope] = []
    breaks = bool(ending) and isinstance(ending[-1], ast.Break)

    def goes_on(last: Scope) -> Expr:
        ends.append(last)
        return FALSE

    def stops(statements: Sequence[ast.stmt], last: Scope, _: blocks.Exits) -> Expr | None:
        first = statements[0]
        if not (first is ending[0] if breaks else isinstance(first, ast.Return)):
            return None
        ends.append(last)
        return TRUE

    inner = blocks.Exits(
        exits.live, exits.depths, exits.loop, goes_on, lambda *_: TRUE, None, goes_on, stops
    )
    kept = flow.changed_names(ending)  # only the ending changes these
    clauses, turn = turns.turn(node, operators.read_in_part(items, span), inside, kept)
    more, test = turns.as_clauses(blocks.block(node.body, turn, inner))
    if test is TRUE and more and isinstance(last := more[-1], Filter):
        more, test = more[:-1], last.condition
    found = Quantifier(BOOL, False, (*clauses, *more), test, span=span)
    if not is_plainly_defined(found):
        note_order(items, span, scope)
    branches = ending[:-1] if breaks else ending, node.orelse
    return blocks.conditional(
        found, branches, node, rest, turns.left(node, scopes, ends, kept), exits
    )
