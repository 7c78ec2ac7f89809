"""Find a quote in a lesson, and read the values and formulas that stand at its `<<names>>`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise

from verify.frozen import frozen
from verify.language.claims import Quote
from verify.language.source import SourceError, Span
from verify.language.types import BOOL, Type
from verify.lessons.formula_text import formula_origin, formula_text
from verify.lessons.lesson import Lesson, clip
from verify.lessons.matching import Blank, Match, Matcher, skip_space
from verify.lessons.nearest import nearest
from verify.lessons.occurrences import occurrences
from verify.lessons.readers.latex.expansion import expand_maths
from verify.lessons.sentences import sentence_at
from verify.lessons.spelled import BREAK, HOLE, Spelled
from verify.lessons.spelling import spell
from verify.lessons.tied_claim import Reading, StaleQuote
from verify.lessons.traced import Region, Traced
from verify.lessons.values import Unreadable, read_spelled

QUOTE_LIMIT = 5_000  # characters
LISTED = 10  # matches in one message

_CELL_EDGE = re.compile(r"\|(?:[-:| ]*--[-:| ]*\|)?")
_AFTER_A_VALUE = re.compile(r"[.,;:]?(?:\s|\Z)")
_BLANK = re.compile(r"<<\s*(\w+)\s*>>")
# Markdown of which a reader sees only a part: a link, a footnote's mark, a role.
_LINK = re.compile(
    r"""!\[[^\[\]]*+\]\([^()]*+\) | \[\^[\w-]++\]:? | \{(?:math|m)\}`(?P<maths>[^`]++)`
    | (?<!\\)\[ (?P<title>(?:[^\[\]]|\[[^\[\]]*+\])++)
      \] (?: \( (?:<[^<>\n]*+>|(?:[^\s()]|\([^\s()]*+\))*+) (?:\s++"[^"]*+")? \)
           | \[(?:[a-zA-Z][\w -]++)?\] | \{[.\#][^{}]*+\} )
    | \{[\w:+-]++\}`(?P<role>[^`<]++)(?:<[^`<>]*+>)?`
    | ~~.+?~~ | \[-?@[^\[\]]++\] | (?P<formula> \$[^$]++\$ )""",
    re.VERBOSE,
)


@frozen
class Found:
    lesson: Lesson  # the one that was named, or a file that it includes
    region: Region
    words: Region  # in the wording
    readings: tuple[Reading, ...]
    formulas: tuple[Reading, ...]


def find_quote(lesson: Lesson, quote: Quote, types: Mapping[str, Type]) -> Found:
    """The one place where a quote matches. `types` has the parameters that it may read.

    A literal value wins over a formula, then the named file over those that it includes, and then
    the text over a title in its settings.
    """
    names = _BLANK.findall(quote.words)
    ways = _ways(lesson, quote, names, types)
    for formulas in (False, True)[: 1 + bool(names)]:
        for files in ([lesson], lesson.files()[1:]):
            for parts in ways:
                matches = (
                    (file, match)
                    for file in files
                    for match in Matcher(
                        file.wording, parts, [types[name] for name in names], formulas
                    ).matches()
                )
                if found := list(islice(matches, LISTED + 1)):
                    in_body = [one for one in found if not _is_a_setting(*one)]
                    return _only(in_body or found, quote, names, types)
    raise _missing(lesson, quote, [part.text for part in ways[0]], names, types)


def _is_a_setting(lesson: Lesson, match: Match) -> bool:
    at = lesson.wording.spelled.starts[match.region.start]
    return any(start <= at < end for start, end in lesson.settings)


def spellings(lesson: Lesson, words: str, span: Span) -> list[Spelled]:
    """What a claim's words may mean. Without both its dollars, a formula looks like text."""
    if lesson.macros and "\\" in words:
        source = Traced.of(words)
        words = expand_maths(lesson.macros.copy(), source, span.source.name, span.line).text
    typed = words
    if lesson.format in ("markdown", "notebook"):
        typed = _LINK.sub(_shown, words)
    ways = [spell(typed, "typed", lesson.format)]
    if "|" in typed:  # it may quote rows of a table
        ways.append(spell(_CELL_EDGE.sub("\t", typed), "typed", lesson.format))
    dollars = len(re.findall(r"(?<!\\)\$\$?", words))
    if dollars % 2 or not dollars:
        other = spell(words, "maths", lesson.format)
        if dollars or other.text != ways[0].text:
            ways.append(Spelled(other.text, other.cased, bytes(len(other.text)), [], []))
    return ways


def _shown(markup: re.Match[str]) -> str:
    if markup["maths"]:
        return f"${markup['maths']}$"
    return markup["title"] or markup["role"] or markup["formula"] or ""


def _ways(
    lesson: Lesson, quote: Quote, names: list[str], types: Mapping[str, Type]
) -> list[list[Spelled]]:
    """For each spelling, the words before, between and after the blanks."""
    if len(quote.words) > QUOTE_LIMIT:
        raise SourceError.at(
            quote.span, f"the quote is over the limit of {QUOTE_LIMIT:,} characters"
        )
    for name in names:
        if name not in types:
            cause = f"<<{name}>> is not a parameter that the claim's `source=` reads from a lesson"
            raise SourceError.at(quote.span, cause)
    ways = []
    for spelled in spellings(lesson, _BLANK.sub(HOLE, quote.words.replace(HOLE, "")), quote.span):
        holes = [found.span() for found in re.finditer(f" ?{HOLE} ?", spelled.text)]
        edges = pairwise([(0, 0), *holes, (len(spelled.text), 0)])
        ways.append([spelled[before[1] : after[0]] for before, after in edges])
    if len(ways[0]) != len(names) + 1:
        raise SourceError.at(quote.span, "a <<name>> lies in markup that a reader does not see")
    if not any(part.text.strip("*") for part in ways[0]):
        raise SourceError.at(quote.span, "a quote needs some words of the lesson to look for")
    return [way for way in ways if len(way) == len(names) + 1 and any(part.text for part in way)]


def _only(
    matches: list[tuple[Lesson, Match]], quote: Quote, names: list[str], types: Mapping[str, Type]
) -> Found:
    if len(matches) > 1:
        count = f"over {LISTED}" if len(matches) > LISTED else len(matches)
        listing = "".join(f"\n  {_excerpt(file, m.region, 30)}" for file, m in matches[:LISTED])
        cause = f"the quote {clip(quote.words)} matches {count} times; add words to pick one:"
        raise SourceError.at(quote.span, cause + listing)
    lesson, match = matches[0]
    read: dict[bool, list[Reading]] = {False: [], True: []}
    for name, blank in zip(names, match.blanks, strict=True):
        read[blank.is_formula].append(_read(lesson, name, types[name], blank))
    return Found(
        lesson,
        lesson.with_marks(*match.region),
        match.region,
        tuple(read[False]),
        tuple(read[True]),
    )


def _read(lesson: Lesson, name: str, type_: Type, blank: Blank) -> Reading:
    start, end = origin = lesson.wording.origin(*blank.region)
    line = lesson.line(start)
    try:
        if blank.is_formula:
            from verify.lessons.formulas import Written  # its parser is slow to import

            value: object = Written(*formula_text(lesson, blank.region), lesson.name, line)
            start, end = formula_origin(lesson, blank.region)
        else:
            value = read_spelled(lesson.wording.spelled[slice(*blank.region)], type_)
    except Unreadable as error:
        cause = f"cannot read <<{name}>> as {type_} from {clip(lesson.words(origin), 60)}: {error}"
        raise SourceError(lesson.name, line, cause) from None
    return Reading(name, (), type_, value, lesson.name, line, start, end, lesson.text[start:end])


def _missing(
    lesson: Lesson, quote: Quote, parts: list[str], names: list[str], types: Mapping[str, Type]
) -> SourceError:
    """Why a quote has no match: a value that is not one, or else words that have changed."""
    loose = [
        (file, blanks)
        for file in lesson.files()
        if names and parts[0]
        for blanks in islice(_loose_matches(file.wording.text, parts), 2)
    ]
    if len(loose) == 1:
        for name, blank in zip(names, loose[0][1], strict=True):
            if not (types[name] == BOOL and loose[0][0].wording.formulas_in(*blank)):
                _read(loose[0][0], name, types[name], Blank(blank))
    cause = f"{lesson.name} does not have the words {clip(quote.words)}"
    near = [(found, file) for file in lesson.files() if (found := nearest(file.wording, parts))]
    passage = None
    if near:
        (_, region), lesson = max(near, key=lambda pair: pair[0][0])
        cause += f"; the nearest passage is\n  {_excerpt(lesson, region, 15)}"
        first, last = (sentence_at(lesson.wording, at) for at in (region.start, region.end - 1))
        passage = lesson.passage(lesson.with_marks(first.start, last.end))
    error = StaleQuote(quote.span.source.name, quote.span.line, cause, quote.span.column)
    error.quote, error.lesson, error.nearest = quote.words, lesson, passage
    return error


def _loose_matches(text: str, parts: Sequence[str]) -> Iterator[list[Region]]:
    """The blanks of matches in which any few characters may fill a blank."""
    for _, end in occurrences(text, parts[0]):
        blanks = []
        for part in parts[1:]:
            start = skip_space(text, end)
            limit = start + 40 + 2 * len(part)
            if part:
                words = next(occurrences(text, part, start + 1, limit), None)
            else:
                stop = _AFTER_A_VALUE.search(text, start + 1, limit)
                words = Region(*stop.span()) if stop else None
            if not words or words.start <= start:
                break
            blanks.append(Region(start, words.start))
            end = words.end
        else:
            yield blanks


def _excerpt(lesson: Lesson, region: Region, margin: int) -> str:
    """A place in the wording as it was typed, with a few whole words on each side."""
    text, (start, end) = lesson.wording.text, region
    before = text[max(start - margin, 0) : start + 1].rpartition(BREAK)[2]
    after = text[end : end + 2 * margin].partition(BREAK)[0]
    if len(before) > margin:
        before = before.partition(" ")[2] or before
    if len(after) == 2 * margin:
        after = after.rpartition(" ")[0]
    words = lesson.words(lesson.with_marks(min(start, start + 1 - len(before)), end + len(after)))
    return f"{lesson.name}:{lesson.line(lesson.wording.spelled.starts[start])}  {clip(words, 240)}"
