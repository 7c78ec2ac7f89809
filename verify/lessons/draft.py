"""Claims to start from: one for each passage of a lesson that is not tied."""

import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from verify.language.claims import Quote, Table
from verify.language.source import NOWHERE, SourceError
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, Type
from verify.lessons.coverage.units import Unit
from verify.lessons.edges import chains, values_in
from verify.lessons.lesson import Lesson
from verify.lessons.quotes import find_quote
from verify.lessons.spelling import CLOSE, OPEN, Spelled
from verify.lessons.tables import Grid, find_table, read_table
from verify.lessons.traced import Region
from verify.lessons.values import Unreadable, read_spelled
from verify.lessons.wording import Formula

_PAIR = TupleType((INT, INT))
_TRIPLE = TupleType((INT, INT, INT))
_CELL_TYPES = (BOOL, INT, REAL, _PAIR, _TRIPLE, ListType(INT), ListType(_PAIR), ListType(BOOL))
_IN_PROSE = (_PAIR, _TRIPLE, ListType(INT), INT, REAL)
_IS_LABEL = re.compile(r"(?:figure|table|section|chapter|theorem|lemma|example|exercise|page) \Z")


@dataclass(frozen=True)
class Draft:
    name: str
    sources: tuple[Quote | Table, ...]
    params: dict[str, Type]
    obstacle: str = ""  # why the sources do not yet resolve


def draft(lesson: Lesson, file: Lesson, unit: Unit, taken: set[str]) -> Draft:
    """For a passage of `file`, which is `lesson` or a file that it includes."""
    words = re.findall(r"[a-z]{3,}", re.sub(r"\\\w+", "", file.wording.text[slice(*unit.words)]))
    stem = "_".join([word for word in words if word not in _DULL][:3]) or unit.kind
    stem = f"{stem}_claim" if keyword.iskeyword(stem) or "_" not in stem else stem
    name = next(
        n for n in (stem, *(f"{stem}_{k}" for k in range(2, len(taken) + 3))) if n not in taken
    )
    taken.add(name)
    if unit.kind == "table":
        return _table(lesson, file, unit, name)
    obstacle = ""
    for blanks in (_blanks(file, unit.words, formulas=True), _blanks(file, unit.words, False), []):
        for spell in (_as_typed, _as_spelled):
            quote, params = _quote(file, unit.words, blanks, spell(file, unit.words, blanks))
            try:
                found = find_quote(lesson, quote, params)
            except SourceError as error:
                obstacle = error.cause.partition("\n")[0].rstrip(":")
                continue
            if (
                found.lesson is file
                and found.region.start < unit.region.end
                and unit.region.start < found.region.end
            ):
                return Draft(name, (quote,), params | _letters(file, blanks, params))
    return Draft(
        name, (_quote(file, unit.words, [], _as_typed(file, unit.words, []))[0],), {}, obstacle
    )


_DULL = {"the", "and", "for", "that", "this", "with", "then", "are", "from", "has", "have", "you"}

Blanks = Sequence[tuple[Region, Type, bool]]  # each with whether it is a formula


def _blanks(lesson: Lesson, sentence: Region, formulas: bool) -> Blanks:
    wording, found = lesson.wording, list[tuple[Region, Type, bool]]()
    own = wording.formulas_in(*sentence)
    for formula in own:
        sides = chains(formula.spelled)
        if not sides:
            continue
        whole = Region(formula.start + sides[0][0].start, formula.start + sides[-1][-1].end)
        if type_ := _literal_type(wording.spelled[slice(*whole)], _IN_PROSE):
            found.append((whole, type_, False))
        elif formulas and len(sides) == 1 and _is_worth_reading(formula):
            is_real = re.search(r"\\frac|/|√|\d\.\d", formula.spelled.text)
            found.append((whole, BOOL if len(sides[0]) > 1 else REAL if is_real else INT, True))
    closed = [Region(formula.start, formula.end) for formula in own]
    for type_ in _IN_PROSE:
        for region in values_in(wording.text, type_).regions:
            start, end = region
            if not sentence.start <= start < end <= sentence.end:
                continue
            text = wording.text[start:end]
            is_free = not any(other.start < end and start < other.end for other in closed)
            is_number = text != "one" and not _IS_LABEL.search(wording.text[:start][-12:])
            is_bracketed = text[0] in "([{" or not isinstance(type_, ListType) or " or " in text
            in_reference = wording.text[:start].count(OPEN) > wording.text[:start].count(CLOSE)
            if (
                is_free
                and is_number
                and is_bracketed
                and not in_reference
                and _literal_type(wording.spelled[start:end], (type_,))
            ):
                found.append((region, type_, False))
                closed.append(region)
    return sorted(found, key=lambda blank: blank[0])


def _is_worth_reading(formula: Formula) -> bool:
    """A lone variable is a word of the sentence, and sets, dots and quantifiers are not read."""
    text = formula.spelled.text
    if re.search(r"\.\.\.|[{}\[∈∉⊂⊆∪∩∀∃→↦∞∫'∅:]|\\(?!frac|binom)", text):
        return False
    return bool(re.search(r"[-+=<>≤≥≠≡×·^√⊕/!∑∏]|\\frac|\\binom|\d[a-z]", text))


def _literal_type(spelled: Spelled, types: Sequence[Type], cell: bool = False) -> Type | None:
    for type_ in types:
        try:
            read_spelled(spelled, type_, cell)
        except Unreadable:
            continue
        if cell or not isinstance(type_, ListType) or re.search(r"[\[{,]| or ", spelled.text):
            return type_
    return None


def _letters(lesson: Lesson, blanks: Blanks, params: dict[str, Type]) -> dict[str, Type]:
    """The variables of the formulas that are read."""
    found: dict[str, Type] = {}
    for region, _, is_formula in blanks:
        text = lesson.wording.spelled.cased[slice(*region)] if is_formula else ""
        bound = re.findall(rf"[∑∏] ?_{OPEN}(\w)", text)
        text = re.sub(r"\\[a-z]+|\b(?:mod|gcd|lcm|min|max|log|mex)\b|[fgF](?=[(_])", "", text)
        found |= {
            c: INT for c in re.findall("[a-zA-Z]", text) if c not in bound and c not in params
        }
    return found


def _gaps(sentence: Region, blanks: Blanks) -> Iterator[Region]:
    starts = [sentence.start, *(region.end for region, _, _ in blanks)]
    return map(Region, starts, [*(region.start for region, _, _ in blanks), sentence.end])


def _as_typed(lesson: Lesson, sentence: Region, blanks: Blanks) -> list[str]:
    """The words around the blanks, with each formula as the lesson has it."""
    wording, parts = lesson.wording, []
    for start, end in _gaps(sentence, blanks):
        text, done = "", start
        for formula in wording.formulas_in(start, end):
            if start <= formula.start and formula.end <= end:
                text += _prose(wording.spelled.cased[done : formula.start])
                text, done = f"{text}${' '.join(formula.node.text.split())}$", formula.end
        parts.append(text + _prose(wording.spelled.cased[done:end]))
    return parts


def _as_spelled(lesson: Lesson, sentence: Region, blanks: Blanks) -> list[str]:
    return [_prose(lesson.wording.spelled.cased[slice(*gap)]) for gap in _gaps(sentence, blanks)]


def _prose(cased: str) -> str:
    escaped = re.sub(r"[$*{}]", r"\\\g<0>", cased)
    return escaped.replace(OPEN, "{").replace(CLOSE, "}").replace("\n", " ")


def _quote(
    lesson: Lesson, sentence: Region, blanks: Blanks, parts: list[str]
) -> tuple[Quote, dict[str, Type]]:
    params: dict[str, Type] = {}
    words = parts[0]
    for (region, type_, is_formula), part in zip(blanks, parts[1:], strict=True):
        counted = re.match(r" ([a-z]{3,}s)\b", lesson.wording.text[region.end : sentence.end])
        stem = ("rule" if type_ == BOOL else "term") if is_formula else "value"
        stem = counted[1] if counted and not keyword.iskeyword(counted[1]) else stem
        name = next(n for k in count(1) if (n := f"{stem}_{k}" if k > 1 else stem) not in params)
        params[name] = type_
        words += f"<<{name}>>{part}"
    return Quote("", words.strip(), NOWHERE), params


def _table(lesson: Lesson, file: Lesson, unit: Unit, name: str) -> Draft:
    """Upright or else sideways, with the columns in which every cell is a value."""
    obstacle = "no column of this table holds only values"
    ways = [_table_way(Grid(file, unit.node, sideways)) for sideways in (False, True)]
    for table, row_type in (way for way in ways if way):
        for nth in (None, *range(1, 100)):
            source = Table(
                "",
                table.header,
                "rows",
                nth,
                NOWHERE,
                table.columns,
                table.sideways,
                table.has_header,
            )
            try:
                grid, _ = find_table(lesson, source)
                if grid.node is unit.node:
                    read_table(grid, source, row_type)
                    return Draft(name, (source,), {"rows": ListType(row_type)})
            except SourceError as error:
                obstacle = error.cause.partition("\n")[0].rstrip(":")
                if nth:
                    break
    return Draft(name, (), {}, obstacle)


def _table_way(grid: Grid) -> tuple[Table, Type] | None:
    head = grid.lines[0]
    labels = [_prose(grid.spelled(cell).cased) for cell in head]
    are_values = [_literal_type(grid.spelled(cell), _CELL_TYPES, cell=True) for cell in head]
    is_headless = all(are_values) and (grid.sideways or grid.node.label != "headed")
    body = grid.lines[not is_headless :]
    if not body or not any(labels) or any(len(line) != len(head) for line in body):
        return None
    types = [_column_type([grid.spelled(line[n]) for line in body]) for n in range(len(head))]
    kept = [(label, type_) for label, type_ in zip(labels, types, strict=True) if type_]
    # Headers that are values, beside a first column of labels, mean that it lies sideways.
    lies_sideways = not grid.sideways and not types[0] and len(head) > 2 and all(are_values[1:])
    if not kept or lies_sideways or (is_headless and len(kept) < len(head)):
        return None
    row_type = TupleType(tuple(type_ for _, type_ in kept)) if len(kept) > 1 else kept[0][1]
    is_named = not is_headless and len(set(labels)) == len(labels)
    columns = tuple(label for label, _ in kept) if is_named else None
    words = max(labels, key=len) if is_named else " | ".join(labels)
    return Table(
        "", words, "rows", None, NOWHERE, columns, grid.sideways, False if is_headless else None
    ), row_type


def _column_type(cells: Sequence[Spelled]) -> Type | None:
    fitting = (t for t in _CELL_TYPES if all(_literal_type(c, (t,), cell=True) for c in cells))
    return next(fitting, None)
