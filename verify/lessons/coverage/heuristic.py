"""A guess at which sentences assert something mathematical.

It leans towards yes: a sentence flagged in vain costs a waiver, but one that is missed is never
checked.
"""

import re
from dataclasses import dataclass

from verify.lessons.numbers import NUMERAL
from verify.lessons.spelling import CLOSE, OPEN, Spelled


def _any(words: str) -> re.Pattern[str]:
    """Any of the whole words or patterns, in which `_` is a space."""
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b")


_RELATION = re.compile(r"[=<>≤≥≠≡≈∈∉⊂⊆∤⇒⇔]")
_SYMBOLS = re.compile(r"[√^×⊕∑]|\\(?:frac|binom)|\bmod\b")
_REFERENCE = re.compile(
    rf"\\(?:[a-z]*ref|url){OPEN}[^{CLOSE}]*{CLOSE}|https?://\S*"
    r"|\[\d+(?:, ?pp?\. ?[\d-]+)?\](?=\.?$)|□"
    r"|\b(?:case|chapter|corollary|definition|equation|example|exercise|figure|fig\.|lemma|lesson"
    r"|page|part|player|problem|proposition|question|rule|section|step|table|theorem)s?"
    r" \(?\d+(?:\.\d+)*"
    r"|\b(?:in|since|from|around|until|by) (?:1[4-9]|20)\d\d\b(?! [a-z]+s\b)|\((?:1[4-9]|20)\d\d\)"
    r"|\b[01]-(?:index|based)\w*"
    r"|\b(?:\d+th|\w+teenth|twentieth).century|\b(?:1[4-9]|20)\d0s\b"
)
_TOPIC = _any(
    r"win wins winning winner won lose loses losing loser lost loss draws? drawn beats? "
    r"(?:ir)?rationals? primes? odd parity divides divisible divisors? multiples? remainders? "
    r"equals? integers? (?:in)?finite(?:ly)? periodic grundy mex xor [np]-positions? "
    r"(?:is|are|be)_even even_numbers? sum product converges? congruent parallel perpendicular "
    r"[wlnp](?:,?_[wlnp])+ (?:it|this|that)_is_(?:false|wrong|not_true|incorrect) "
    r"(?:in|sur|bi)jecti(?:ve|on) (?:un)?countable commutative associative isomorphic "
    r"nim-?sum nimbers? "
    r"(?:in|de)creases same_is_true equivalent subsets? (?:non-?)?zero positive negative"
)
_GENERAL = _any(
    "all always any at_least at_most both cannot can't each either every exactly exists? fewer "
    "forces? greater if (?:im)?possible larger less longer more must neither never no none only "
    "same shorter smaller twice unique whatever whenever whichever"
)
_OBJECT = _any(
    "(?:angle|board|cell|circle|coin|column|corner|counter|edge|fraction|function|game|graph|grid"
    "|heap|length|line|move|number|opponent|pile|play|player|point|position|power|rectangle"
    "|repl(?:y|ie)|root|row|sequence|set|shape|side|square|stone|strateg(?:y|ie)|token|triangle"
    "|turn|value|vertex|vertice|tree|digit|element|term|polynomial|factor)s?"
)
_VERB = _any("is are has have can cannot must will wins loses always never equals")
# No list has every lesson's nouns, but what a lesson counts ("7 matches") is one of its objects.
_COUNTED = re.compile(r"\d ([a-z]{3,}s)\b")

_LEAD = (
    r"(?:\(?[a-z]{1,3}\) )?\(? ?(?:(?:now|first|next|so|then|finally|also|again|here|that is|hint"
    r"|for example)[,.:]? )*(?:(?:for|given|in|using) [^,]{1,60}, )?(?:we (?=assume|consider))?"
)
# Sentences that set something up, or set a task. One that says "prove that" states the result.
_COMMAND = re.compile(
    _LEAD
    + _any(
        "let suppose assume consider fix denote define think try use find check(?!_that) "
        "give explain "
        "compute calculate determine describe write list look see(?!_that) read imagine "
        "decide identify "
        "compare repeat sketch plot run make solve provide label call begin start count draw "
        "state construct express evaluate simplify complete fill"
    ).pattern
)
_CONCLUDES = _any(
    "then so hence thus therefore since because which why to_get to_obtain wins? loses? "
    "(?:show|prove|verify|check|see|find|note)_that"
)
_DEFINITION = _any(
    r"(?:is|are|be)_(?:\w+_)?(?:called|denoted|defined|known_as|referred_to|said_to|termed) "
    r"we_(?:will_|shall_|also_|would_)?(?:call|say|denote|define) to_denote denotes stands_for "
    r"notation terminology the_symbol greek pronounced?"
)
# What a lesson says of itself, of its readers, or of the past.
_ASIDE = _any(
    "we(?:_will|_shall|'ll|_want_to|_need_to|_are_going_to|_would_like) let's let_us "
    "you_(?:should|might|may_want|will_(?:see|learn|need)) (?:this|next|previous|last|following)_"
    "(?:section|chapter|lecture|lesson|article|book|course|figure|code|cell|plot) "
    "(?:was|were)_(?:\\w+_)?(?:born|invented|named|coined|discovered|introduced|published|developed"
    "|built|displayed|given_by|written|played|studied) century ancient history historical(?:ly)? "
    "we_(?:might|could|have_to) you_(?:will|need) next_(?:result|theorem|problem) created_by "
    "originated attributed mathematicians? isbn doi"
)
_YEAR = re.compile(r"\b(?:1[4-9]|20)\d\d\b")
_STATES = _any("that always never every exactly")
_ENGLISH = _any(
    "the of and is are to that it for with we you this be if on by has have not each every"
)
_FOREIGN = _any(
    "der das und ist eine? nicht mit von le les des est une et pour dans el los las es una con por "
    "que di che il het een um uma não jest och är"
)


@dataclass(frozen=True)
class Vocabulary:
    """What a whole lesson tells about each of its sentences."""

    is_english: bool
    counted: frozenset[str]


def vocabulary_of(text: str) -> Vocabulary:
    plurals = set(_COUNTED.findall(text))
    singulars = {word[:-1] for word in plurals} | {re.sub(r"(?<=[hsx])es$", "", w) for w in plurals}
    words, english = len(re.findall(r"[^\W\d]{2,}", text)), len(_ENGLISH.findall(text))
    return Vocabulary(words < 12 or english > words / 12, frozenset(plurals | singulars))


def is_mathematical(sentence: Spelled, vocabulary: Vocabulary) -> bool:
    words = _REFERENCE.sub("", sentence.text).strip(" \n')")
    has_formula = any(sentence.maths) and sentence.text.strip("□ ") != ""
    has_digits = any(character.isnumeric() for character in sentence.text)
    if (has_formula or has_digits) and _is_foreign(sentence, vocabulary):
        return True
    if words.endswith("?"):
        return False
    start = _COMMAND.match(words) or _DEFINITION.search(words)
    if start and not _CONCLUDES.search(words, start.end()):
        return False
    if _RELATION.search(words) or _SYMBOLS.search(words):
        return True
    prose = "".join(c for c, maths in zip(sentence.text, sentence.maths, strict=True) if not maths)
    has_figures = has_formula or re.search(r"\d", words)
    is_dated = _YEAR.search(sentence.text) and not has_figures
    if (is_dated or _ASIDE.search(words)) and not (_STATES.search(words) and _TOPIC.search(words)):
        return False
    if words.endswith(":") and not (_TOPIC.search(words) or re.search(r"\d", prose)):
        return False  # it leads up to the statement
    if has_figures and (len(words.split()) > 2 or re.search(r"\d\W+\d|\d \w+s\b", words)):
        return True
    if not words.endswith((".", "!", ":", ",", ";")) and not _VERB.search(words):
        return False  # a title or a label
    if _TOPIC.search(words):
        return len(words.split()) > 1
    if len(words.split()) <= 2:
        return False  # a heading that runs into its paragraph, such as "Two heaps."
    has_object = _OBJECT.search(words) or vocabulary.counted & set(re.findall("[a-z]+", words))
    return bool(has_object and (_GENERAL.search(words) or re.search(NUMERAL, words)))


def _is_foreign(sentence: Spelled, vocabulary: Vocabulary) -> bool:
    prose = "".join(c for c, maths in zip(sentence.text, sentence.maths, strict=True) if not maths)
    english, letters = len(_ENGLISH.findall(prose)), re.findall(r"[^\W\d]", prose)
    if sum(letter > "\u036f" for letter in letters) > len(letters) / 2:
        return True
    return len(_FOREIGN.findall(prose)) > english or not (english or vocabulary.is_english)
