"""What the drafts of sentences and of tables share."""

import re
from collections.abc import Sequence

from verify.frozen import frozen
from verify.language.claims import Quote, Table
from verify.language.source import SourceError
from verify.language.types import INT, ListType, TupleType, Type
from verify.lessons.spelled import CLOSE, OPEN, Spelled
from verify.lessons.values import Unreadable, read_spelled

PAIR = TupleType((INT, INT))
TRIPLE = TupleType((INT, INT, INT))


@frozen
class Draft:
    sources: tuple[Quote | Table, ...]
    params: dict[str, Type]
    obstacle: str = ""  # why the sources do not yet resolve


def literal_type(spelled: Spelled, types: Sequence[Type], cell: bool = False) -> Type | None:
    for type_ in types:
        try:
            read_spelled(spelled, type_, cell)
        except Unreadable:
            continue
        if cell or not isinstance(type_, ListType) or re.search(r"[\[{,]| or ", spelled.text):
            return type_
    return None


def prose(cased: str) -> str:
    escaped = re.sub(r"[$*{}]", r"\\\g<0>", cased)
    return escaped.replace(OPEN, "{").replace(CLOSE, "}").replace("\n", " ")


def obstacle_of(error: SourceError) -> str:
    return error.cause.partition("\n")[0].rstrip(":")
