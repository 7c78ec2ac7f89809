"""Where a goal is false, so is one of its parts, at some values of the new constants."""

from itertools import product
from random import Random

from term_values import World

from verify.engines.smt import binders
from verify.engines.smt import terms as t
from verify.engines.smt.splitting import split
from verify.language.types import BOOL, INT, REAL

P, Q = (t.node("const", (), BOOL, name) for name in "pq")
A, B = (t.node("const", (), INT, name) for name in "ab")


def formula(random, depth):
    if not depth:
        limit = t.shift(random.choice([t.ZERO, A, B]), random.randrange(2))
        every = binders.forall("loop", t.ZERO, random.choice([A, B]), lambda i: t.lt(i, limit))
        return random.choice([P, Q, t.le(A, B), every, every, t.not_(every)])
    join, arity = random.choice([(t.and_, 3), (t.or_, 3), (t.iff, 2), (t.ite, 3)])
    joined = join(*(formula(random, random.randrange(depth)) for _ in range(arity)))
    return t.not_(joined) if random.random() < 0.3 else joined


def constants_of(term):
    return {term} if term.op == "const" else set().union(*map(constants_of, term.args))


def can_fail(part, known):
    new = list(constants_of(part) - set(known))
    choices = product(range(2), repeat=len(new))
    return not all(World(known | dict(zip(new, c, strict=True))).value(part) for c in choices)


def test_parts_imply_their_goal():
    serial, divided = iter(range(10**6)), 0
    for seed in range(250):
        goal = formula(Random(seed), 1 + seed % 2)
        parts = split(goal, lambda name, sort: t.node("const", (), sort, f"{name}{next(serial)}"))
        divided += len(parts) > 1
        for values in product((False, True), (False, True), range(3), range(3)):
            known = dict(zip((P, Q, A, B), values, strict=True))
            assert World(known).value(goal) or any(can_fail(part, known) for part in parts), seed
    assert divided > 80


def test_no_part_is_lost_from_a_long_goal():
    for size in range(148, 154):
        facts = [t.le(A, t.num(i)) for i in range(size)]
        assert t.and_(*split(t.and_(*facts), None)) is t.and_(*facts)


def test_a_new_constant_has_the_sort_of_its_variable():
    goal = binders.forall_of(REAL, lambda x: t.le(x, t.real(A)))
    [part] = split(goal, lambda name, sort: t.node("const", (), sort, name))
    assert constants_of(part) == {A, t.node("const", (), REAL, "any")}


def test_a_false_part_is_kept():
    assert split(t.FALSE, None) == [t.FALSE]
