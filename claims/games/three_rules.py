"""The lesson's words for the three rules. Each game has its own claim that they hold."""

from verify import quote

LESSON = "../../lessons/winning-positions.md"

THREE_RULES = [
    quote(
        LESSON,
        "We used three rules, and they serve just as well for the token game below and for Chomp",
    ),
    quote(LESSON, "A position with no move is losing"),
    quote(LESSON, "A position is winning as soon as one of its moves leads to a losing position"),
    quote(LESSON, "A position is losing when all of its moves lead to winning positions"),
    quote(
        LESSON,
        "In these games play cannot go on for ever, so the rules work their way back from the"
        " end and give every position exactly one of the two labels",
    ),
]
