"""The native engine, as the rest of `verify` sees it."""

from collections.abc import Callable, Collection, Iterator, Mapping

from verify.engines.native import memory
from verify.engines.native.code import data
from verify.engines.native.code.expressions import Emitter
from verify.engines.native.code.functions import Status
from verify.engines.native.code.ir import WORD
from verify.engines.native.machine import Code, entry_point
from verify.engines.native.memory import MEMORY_MESSAGE, Memory, Register
from verify.engines.native.outcomes import Doubt, Findings, Unsupported
from verify.engines.native.positions.survey import Sample
from verify.engines.native.positions.tables import DENSE_BYTES, Tables
from verify.engines.native.program import Guesses, Program
from verify.engines.native.sweep import Sweep
from verify.language import walk
from verify.language.claims import Claim
from verify.language.tree import Expr, Game, Var
from verify.language.types import TupleType
from verify.language.values import OutOfBudget, Value

_PATIENCE = 1_000_000  # steps spent on further cases, after the first that is flagged


class Engine:
    """It raises `Doubt`, `Unsupported` or `OutOfBudget`, and remembers what it has solved."""

    def __init__(self) -> None:
        self._memory = Memory()
        self._tables = Tables(self._memory)
        self._programs: dict[Expr, tuple[_Job, list[Var]]] = {}
        self._progress: Callable[[int], None] = lambda steps: None

    @property
    def used(self) -> int:
        """A step is an element or a move, and takes a few nanoseconds."""
        return self._memory[Register.USED]

    @property
    def crowded(self) -> bool:
        """Whether so much is remembered that a new claim had better have a new engine."""
        heap = self._memory[Register.HEAP_TOP] - self._memory.heap.start
        return 2 * heap > self._memory.heap.size or 2 * self._tables.dense_bytes > DENSE_BYTES

    def restart(self, samples: Mapping[Game, Sample], progress: Callable[[int], None]) -> None:
        """Begin a new claim."""
        self._memory[Register.USED] = 0
        self._progress = progress
        if self._tables.expect(samples):
            self._programs.clear()

    def evaluate(self, expr: Expr, env: Mapping[Var, Value], steps: int) -> Value:
        if expr not in self._programs:
            variables = walk.free_variables(expr)
            job = _Job(self._tables, lambda emitter: self._write(emitter, expr, variables))
            self._programs[expr] = job, variables
        (job, variables), limit = self._programs[expr], self._after(steps)
        # The arena starts with the arguments, and later the result; then come the arguments' lists.
        start, types = self._memory.arena.start, _types(variables)
        lists = start + WORD * max(memory.width(types), memory.width(expr.type))
        contents: list[int] = []
        try:
            words = memory.encode([env[var] for var in variables], types, lists, contents)
        except OverflowError:
            raise Doubt(overflow=True) from None
        top = lists + WORD * len(contents)
        if top > self._memory.arena.end:
            raise OutOfBudget(MEMORY_MESSAGE)
        memory.write_words(start, words)
        memory.write_words(lists, contents)

        def run(code: Code) -> Status:
            status = code.run_briefly(top, limit)
            return code.run(top, limit, self._progress) if status is None else status

        status = job.run(run)
        self._raise(status)
        return memory.read(start, expr.type)

    def _write(self, emitter: Emitter, expr: Expr, variables: list[Var]) -> None:
        r, start = emitter.r, self._memory.arena.start
        env = dict(zip(variables, data.load(r, start, _types(variables)), strict=True))
        data.store(r, start, emitter.value(expr, env), expr.type)

    def sweep(
        self, claim: Claim, done: Collection[Value], kept: int, steps: int
    ) -> Iterator[Findings]:
        """Try a claim on its cases, pausing soon after any that is not plainly true."""
        try:
            sweep = Sweep(self._memory, claim, done, kept)
        except OverflowError:
            raise Doubt(overflow=True) from None
        owner, patience = self._tables.owner(sweep), _PATIENCE
        job = _Job(self._tables, lambda emitter: sweep.write(emitter, owner))
        top, limit = self._memory.arena.start, self._after(steps)
        while True:
            sweep.prepare(patience)
            status = job.run(lambda code: code.run(top, limit, self._progress))
            if status not in (Status.DONE, Status.WORK, Status.MEMORY, Status.STACK):
                self._raise(status)  # now, while the position at fault is still in the arena
            spent = self.used > limit
            yield sweep.collect()
            if status != Status.WORK or spent:
                self._raise(status)
                return
            patience = min(2 * patience, limit)

    def _after(self, steps: int) -> int:
        return min(self.used + max(steps, 0), 1 << 61)

    def _raise(self, status: Status) -> None:
        if status == Status.WORK:
            raise OutOfBudget("the limit on work was reached")
        if status in (Status.MEMORY, Status.STACK):
            deep = ": a play or a recursion is too long" if status == Status.STACK else ""
            raise OutOfBudget(MEMORY_MESSAGE + deep)
        overflow = status in (Status.OVERFLOW, Status.OVERFLOW_AT)
        if status in (Status.BROKEN_AT, Status.OVERFLOW_AT):
            table = self._tables.all[self._memory[Register.CULPRIT]]
            position = memory.read(table.culprit, table.game.position)
            raise Doubt(overflow, (table.game, table.kind, position))
        if status != Status.DONE:
            raise Doubt(overflow)


class _Job:
    """Code that is compiled again, taking less for granted, whenever a guess proves wrong."""

    def __init__(self, tables: Tables, write: Callable[[Emitter], None]) -> None:
        self._tables, self._write = tables, write
        self._guesses = Guesses()
        self._code: Code | None = None

    def run(self, run: Callable[[Code], Status]) -> Status:
        while True:
            self._code = self._code or self._compile()
            status = run(self._code)
            if status not in (Status.OUTSIDE, Status.LANES):
                return status
            wrong = {"ranked" if status == Status.OUTSIDE else "lanes": False}
            self._guesses, self._code = self._guesses._replace(**wrong), None

    def _compile(self) -> Code:
        def write(emitter: Emitter, name: str) -> None:
            r = emitter.r
            r.set(Register.STACK_FLOOR, r.sub(r.stack_pointer(), r.params[0]))
            self._write(emitter)
            r.give([])

        program = Program(self._tables, self._guesses)
        main = program.routine("main", 1, 0, write)
        try:
            text = program.module.text()
        except RecursionError:
            raise Unsupported("it is nested too deeply") from None
        return Code(text + entry_point(main), self._tables.memory)


def _types(variables: list[Var]) -> TupleType:
    return TupleType(tuple(var.type for var in variables))
