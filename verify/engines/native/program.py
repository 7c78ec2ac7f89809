"""Calls: definitions written in line or as routines, remembered calls, and the game notions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from verify.engines.native.code import data, loops, sequences
from verify.engines.native.code.data import Datum, Items
from verify.engines.native.code.expressions import Emitter
from verify.engines.native.code.functions import Module, NativeFunction, Status
from verify.engines.native.code.ir import Operand
from verify.engines.native.memory import Register, has_lists, width
from verify.engines.native.outcomes import Kind, Unsupported
from verify.engines.native.positions import hashing
from verify.engines.native.positions.memos import Memos, parameters
from verify.engines.native.positions.solver import Solver
from verify.engines.native.positions.tables import DRAWN, LOST, OPEN, SOLVED, WON, Tables
from verify.language import build, walk
from verify.language.tree import Call, Const, Display, Expr, Function, Game, Prim, Var
from verify.language.types import INT

_INLINE_NODES = 300
_OUTCOMES = {"winning": ("uge", WON), "losing": ("eq", LOST), "drawn": ("eq", DRAWN)}
_COUNTS: dict[str, Kind] = {"grundy": "grundy", "longest": "longest"}
_SEARCHES = (*_OUTCOMES, *_COUNTS, "reachable")


class Guesses(NamedTuple):
    """What code may take for granted. It checks each, and ends the run if one is wrong."""

    ranked: bool = True  # every position has a rank in its table
    lanes: bool = True  # the lists that a solver meets fit a vector


class Program:
    def __init__(self, tables: Tables, guesses: Guesses) -> None:
        self.module = Module(tables.memory)
        self._tables, self._guesses = tables, guesses
        self._memos = Memos(tables)
        self._sizes: dict[Function, int] = {}
        self._bodies: dict[Function, Expr] = {}
        self._edges: set[Function] = set()

    def routine(
        self, key: object, takes: int, gives: int, write: Callable[[Emitter, str], None]
    ) -> str:
        def define(name: str) -> None:
            r = NativeFunction(self.module, name, takes, gives)
            write(Emitter(r, self), name)
            r.finish()

        return self.module.routine(key, define)

    def inline_body(self, function: Function) -> Expr | None:
        if function in self._edges or (function.game and function.name in _SEARCHES):
            return None
        if walk.is_recursive(function) or not (function.params or _is_cheap(function)):
            return None
        return self._body(function) if self._size(function) <= _INLINE_NODES else None

    def call(self, emitter: Emitter, function: Function, args: Sequence[Datum]) -> Datum:
        r, game = emitter.r, function.game
        if function in self._edges:
            with r.catch(lambda status: r.fail(r.word("smax", status, int(Status.BROKEN)))):
                emitter.enter(function, args)
            return args[-1]
        if game and function.name in _OUTCOMES:
            how, cell = _OUTCOMES[function.name]
            return r.test(how, self._solve(r, game, "outcome", args[0]), cell)
        if game and function.name in _COUNTS:
            return r.sub(self._solve(r, game, _COUNTS[function.name], args[0]), SOLVED)
        words, returns = data.to_words(r, args, parameters(function)), function.returns
        name = self.routine(
            function, len(words), width(returns), lambda e, _: self._define(e, function)
        )
        results = [r.variable() for _ in range(width(returns))]
        with r.block() as known:
            if _is_remembered(function):
                self._memos.recall(r, function, args, results, known)
            called = r.call(name, words, len(results), has_lists(returns))
            for result, word in zip(results, called, strict=True):
                result.set(word)
        return data.from_words(r, [result.get() for result in results], returns)

    def _solve(self, r: NativeFunction, game: Game, kind: Kind, position: Datum) -> Operand:
        def write(emitter: Emitter, name: str) -> None:
            table = self._tables.table(game, kind)
            emitter.r.lanes = table.lanes if self._guesses.lanes else 0
            ranked = table.ranks and self._guesses.ranked
            owner = self._tables.owner((game, kind, table.cell_size))
            Solver(emitter, table, name, None if ranked else owner).write()

        words = data.to_words(r, position, game.position)
        return r.call(self.routine((game, kind), len(words), 1, write), words, 1)[0]

    def _define(self, emitter: Emitter, function: Function) -> None:
        r, returns = emitter.r, function.returns
        args = data.from_words(r, r.params, parameters(function))

        def result() -> Datum:
            r.guard_stack()
            r.spend(2)
            env = emitter.enter(function, args)
            if function.game and function.name == "reachable":
                return self._reachable(emitter, function.game, args[0])
            return emitter.value(self._body(function), env)

        if not _is_remembered(function):
            value = loops.run(emitter, function, args) if loops.is_loop(function) else result()
            r.give(data.to_words(r, value, returns))
            return
        state = self._memos.entry(r, function, args)
        with r.when(r.test("ne", r.load(state), SOLVED)):
            r.require(r.test("eq", r.load(state), 0), Status.BROKEN)  # or it never returns
            r.store(state, OPEN)
            with r.undo_on_failure(lambda: r.store(state, 0)), r.temporaries():
                kept = data.copied(r, result(), returns, r.reserve)
                data.store(r, r.offset(state, 1), kept, returns)
            r.store(state, SOLVED)
        r.give([r.load(r.offset(state, 1 + i)) for i in range(width(returns))])

    def _reachable(self, emitter: Emitter, game: Game, root: Datum) -> Items:
        r, owner, type_ = emitter.r, self._tables.owner((game, "reachable")), game.position
        if not game.measure:
            self._solve(r, game, "longest", root)  # finds any cycle, which a measure would rule out
        visit, done = r.add(r.get(Register.VISIT), 1), r.variable(0)
        r.set(Register.VISIT, visit)

        def meet(position: Datum) -> None:
            mark = hashing.payload_of(r, owner, position, type_, 1)
            with r.when(r.test("ne", r.load(mark), visit)):
                r.store(mark, visit)
                found.append(position)

        p = Var(type_, "p")
        with data.growing(r, type_) as found:
            meet(root)
            with r.forever() as finished, r.temporaries():
                r.jump_if(r.test("eq", done.get(), found.items().length), finished)
                env = {p: found.items().at(done.get())}
                emitter.streams.each(build.call(game.notions["options"], p), env, meet)
                done.increase()
        return sequences.ordered(r, found.items(), type_)

    def _body(self, function: Function) -> Expr:
        if function not in self._bodies:
            if function.body is None:
                raise Unsupported(f"`{function.name}` has no definition")
            game = function.game
            self._bodies[function] = self._checking(game, function) if game else function.body
        return self._bodies[function]

    def _checking(self, game: Game, notion: Function) -> Expr:
        """A notion's body, in which every move is checked against `valid` and the measure."""
        old, new = Var(game.position, "old"), Var(game.position, "new")
        rules = [build.call(game.valid, new)]
        if game.measure:
            before, after = build.call(game.measure, old), build.call(game.measure, new)
            rules += [build.test("le", build.integer(0), after), build.test("lt", after, before)]
        edge = Function("edge", (old, new), game.position, game.span, build.conjunction(rules))
        self._edges.add(edge)

        def check(node: Expr) -> Expr:
            if isinstance(node, Call) and node.function is game.play:
                return build.call(edge, notion.params[0], node)
            return node

        return walk.rewrite(notion.body or build.integer(0), check)

    def _size(self, function: Function) -> int:
        """In nodes, with the calls that are written in line."""
        if function not in self._sizes:
            nodes = list(walk.nodes(function.given, function.body))
            callees = [node.function for node in nodes if isinstance(node, Call)]
            inner = sum(self._size(callee) for callee in callees if self.inline_body(callee))
            self._sizes[function] = len(nodes) + inner
        return self._sizes[function]


def _is_remembered(function: Function) -> bool:
    recursive = walk.is_recursive(function) and not (function.game or loops.is_loop(function))
    return recursive or not function.params


def _is_cheap(constant: Function) -> bool:
    """Whether a constant is better written out at each use than worked out once."""
    body = constant.body
    if isinstance(body, Prim) and body.op in ("range", "lists", "partitions"):
        return True  # it may be too long to build
    return all(
        isinstance(node, Const | Display) or (isinstance(node, Prim) and node.type == INT)
        for node in walk.nodes(body)
    )
