"""How to win on two rows. A step is a position (a, a + 1)."""

from verify import claim, given, quote, show, table

from chomp.two_rows import one_longer_loses
from games.chomp import Bite, Rows, bar, chomp, two_rows

LESSON = "../../lessons/chomp.md"

Line = tuple[Bite, Rows, Bite, Rows]


@claim(
    check=((a, (c, y)) for a in range(12) for c in range(a + 1) for y in range(2)),
    source=quote(
        LESSON,
        "Your answer is always a legal bite, "
        "and the step that it restores is at least <<fewer>> squares smaller",
    ),
)
def answers_restore_a_step(a: int, bite: Bite, fewer: int):
    """Each answer is legal, restores a step, and ends a round that removed two squares or more."""
    given(a >= 0, bite in chomp.moves(step(a)))
    show(
        answer(bite) in chomp.moves(chomp.play(step(a), bite)),
        is_step(after_a_round(a, bite)),
        sum(after_a_round(a, bite)) <= sum(step(a)) - fewer,
    )
    c, y = bite
    assert after_a_round(a, bite) == step(c if y == 1 else c - 1)


def step(a: int) -> Rows:
    return two_rows(a, a + 1)


def is_step(rows: Rows) -> bool:
    return rows == step(rows[0] - 1)


def answer(bite: Bite) -> Bite:
    c, y = bite
    return (c + 1, 0) if y == 1 else (c - 1, 1)


def after_a_round(a: int, bite: Bite) -> Rows:
    return chomp.play(chomp.play(step(a), bite), answer(bite))


@claim(
    check=range(1, 30),
    source=quote(LESSON, "on a full bar of <<m>> rows, nibbling the top right corner wins"),
)
def the_corner_wins(n: int, m: int):
    """Every full bar of two rows is won by biting its corner."""
    given(n >= 1)
    show((n - 1, m - 1) in chomp.winning_moves(bar(m, n)))
    assert chomp.play(bar(m, n), (n - 1, m - 1)) == step(n - 1)
    one_longer_loses(n - 1)


@claim(
    source=[
        table(
            LESSON,
            "Their bite",
            nth=1,
            into="lines",
            columns=["Their bite", "You face", "Your answer", "They face"],
        ),
        quote(
            LESSON,
            "On the <<m>> by <<n>> bar, your nibble at <<corner>> leaves <<start>>, "
            "from which there are <<count>> bites to prepare for",
        ),
    ]
)
def two_by_three(lines: list[Line], m: int, n: int, corner: Bite, start: Rows, count: int):
    """The table for 2 by 3 answers each of the four bites."""
    show(
        chomp.play(bar(m, n), corner) == start,
        len(chomp.moves(start)) == count,
        answers_every_bite(start, lines),
    )


@claim(
    source=[
        table(
            LESSON,
            "Their bite",
            nth=2,
            into="lines",
            columns=["Their bite", "You face", "Your answer", "They face"],
        ),
        quote(
            LESSON,
            "On the <<m>> by <<n>> bar, opening at <<corner>> leaves <<start>>, "
            "and your opponent can choose among <<count>> bites",
        ),
    ]
)
def two_by_four(lines: list[Line], m: int, n: int, corner: Bite, start: Rows, count: int):
    """The table for 2 by 4 answers each of the six bites."""
    show(
        chomp.play(bar(m, n), corner) == start,
        len(chomp.moves(start)) == count,
        answers_every_bite(start, lines),
    )


def answers_every_bite(start: Rows, lines: list[Line]) -> bool:
    return all(
        chomp.play(start, bite) == left and chomp.play(left, reply) == after and chomp.losing(after)
        for bite, left, reply, after in lines
    ) and sorted([line[0] for line in lines]) == sorted(chomp.moves(start))
