"""A claim's own loop: `given` and `show` on each case of `check`."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from enum import IntEnum, auto

from verify.engines.native.code import data
from verify.engines.native.code.data import Datum
from verify.engines.native.code.expressions import Emitter
from verify.engines.native.code.functions import NativeFunction, Status
from verify.engines.native.code.ir import WORD, Label, Operand
from verify.engines.native.code.streams import Env
from verify.engines.native.memory import Memory, Register, read, read_list, width, write_words
from verify.engines.native.outcomes import Findings
from verify.engines.native.positions import hashing
from verify.language import build
from verify.language.claims import Claim
from verify.language.types import INT, ListType, TupleType, Type
from verify.language.values import Value

_FLAGGED = 4_096  # cases that one run may hand over
# The verdict on a case is the number of its false conjunct, or this, or this less a status.
_TRUE = -1


class _Word(IntEnum):
    LISTED = 0  # cases of `check` that are done with; a run starts after them
    PASSED = auto()
    PATIENCE = auto()  # steps to go on for, once a case is flagged
    RECORDS = auto()
    FLAGGED = auto()


class Sweep:
    """Leaves out the cases in `done`, and records the first `kept` that pass."""

    def __init__(self, memory: Memory, claim: Claim, done: Collection[Value], kept: int) -> None:
        self._claim, self._kept = claim, kept
        self._case = TupleType(tuple(param.type for param in claim.free))
        self._record = TupleType((INT, self._case))
        self._words = memory.reserve(len(_Word))
        self._records = memory.reserve((kept + _FLAGGED) * width(self._record))
        self._done = memory.keep_value(tuple(done), ListType(self._case)) if done else None
        columns = zip(*(_outline(case, self._case, len) for case in done), strict=True)
        self._bounds = [(min(column), max(column)) for column in columns]

    def prepare(self, patience: int) -> None:
        write_words(self._at(_Word.PATIENCE), [patience])

    def collect(self) -> Findings:
        """What has been found since the last time."""
        passed, records = (read(self._at(word), INT) for word in (_Word.PASSED, _Word.RECORDS))
        found = read_list(self._records, records, self._record)
        for word in (_Word.PASSED, _Word.RECORDS, _Word.FLAGGED):
            write_words(self._at(word), [0])
        return Findings(
            passed,
            [(case, verdict) for verdict, case in found if verdict > _TRUE],
            [(case, verdict == _TRUE) for verdict, case in found if verdict >= _TRUE],
            [case for verdict, case in found if verdict < _TRUE],
            any(_TRUE - verdict in (Status.OVERFLOW, Status.OVERFLOW_AT) for verdict, _ in found),
        )

    def _at(self, word: _Word) -> int:
        return self._words + word * WORD

    def write(self, emitter: Emitter, owner: int) -> None:
        r, claim = emitter.r, self._claim
        fixed = {p: emitter.value(v, {}) for p, v in zip(claim.tied, claim.fixed, strict=True)}
        if self._done:
            done = data.load(r, self._done, ListType(self._case))
            with r.count(done.length) as i:
                hashing.payload_of(r, owner, done.at(i), self._case, 1)
        index = r.variable(0)

        def consume(item: Datum) -> None:
            case = (item,) if len(claim.free) == 1 else item
            r.spend(1)
            index.increase()
            with r.when(r.test("sgt", index.get(), r.load(self._at(_Word.LISTED)))):
                with r.block() as left_out:
                    if self._done:
                        self._skip_done(r, owner, case, left_out)
                    env = {**fixed, **dict(zip(claim.free, case, strict=True))}
                    self._note(emitter, case, self._judge(emitter, env, left_out))
                r.store(self._at(_Word.LISTED), index.get())

        if not claim.free:
            consume(())
        elif claim.check is not None:
            emitter.streams.each(claim.check, {}, consume)

    def _skip_done(self, r: NativeFunction, owner: int, case: Datum, left_out: Label) -> None:
        """The cases that are done are small, so most are told from them without hashing."""
        with r.block() as new:
            numbers = _outline(case, self._case, lambda items: items.length)
            for number, (low, high) in zip(numbers, self._bounds, strict=True):
                r.jump_if(r.test("slt", number, low), new)
                r.jump_if(r.test("sgt", number, high), new)
            mark = hashing.payload_of(r, owner, case, self._case, 0)
            r.jump_if(r.test("ne", mark, 0), left_out)

    def _judge(self, emitter: Emitter, env: Env, left_out: Label) -> Operand:
        r, verdict = emitter.r, emitter.r.variable(_TRUE)

        def doubt(status: Operand) -> None:
            verdict.set(r.sub(_TRUE, status))

        def unsatisfied(status: Operand) -> None:
            r.jump_if(r.test("eq", status, int(Status.UNDEFINED)), left_out)
            doubt(status)
            r.jump(judged)

        with r.block() as judged:
            with r.catch(unsatisfied):
                r.jump_unless(emitter.value(self._claim.given, env), left_out)
            # With only one case there is nothing to go on to, and the cause is worth more.
            with r.catch(doubt) if self._claim.free else nullcontext():
                for number, part in enumerate(build.conjuncts(self._claim.show)):
                    with r.when(r.negate(emitter.value(part, env))):
                        verdict.set(number)
                        r.jump(judged)
        return verdict.get()

    def _note(self, emitter: Emitter, case: Datum, verdict: Operand) -> None:
        r = emitter.r

        def counted(word: _Word) -> Operand:
            before = r.load(self._at(word))
            r.store(self._at(word), r.add(before, 1))
            return before

        passes = r.test("eq", verdict, _TRUE)
        # Copying can fail, so it comes before anything is counted: a run may be resumed.
        full = r.test("sge", r.load(self._at(_Word.PASSED)), self._kept)
        with r.when(r.negate(r.both(passes, full))):
            record = verdict, data.copied(r, case, self._case, r.reserve)
            data.put(r, self._records, counted(_Word.RECORDS), record, self._record)
        with r.block() as noted:
            with r.when(passes):
                counted(_Word.PASSED)
                r.jump(noted)
            last = r.test("sge", counted(_Word.FLAGGED), _FLAGGED - 1)
            later = r.add(r.get(Register.USED), r.load(self._at(_Word.PATIENCE)))
            r.set(Register.LIMIT, r.word("smin", r.get(Register.LIMIT), r.select(last, 0, later)))


def _outline(value: Datum, type_: Type, length: Callable[[Datum], Datum]) -> list[Datum]:
    """The ints of a case, and the lengths of its lists."""
    if isinstance(type_, TupleType):
        parts = zip(value, type_.items, strict=True)
        return [number for item, t in parts for number in _outline(item, t, length)]
    return [length(value)] if isinstance(type_, ListType) else [value] * (type_ == INT)
