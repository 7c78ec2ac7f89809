"""A guess at which sentences assert something mathematical.

It leans towards yes: a sentence flagged in vain costs a waiver, but one that is missed is never
checked.
"""

import re

from verify.frozen import frozen
from verify.lessons.numbers import NUMERAL
from verify.lessons.spelled import CLOSE, OPEN, Spelled


def _any(words: str) -> re.Pattern[str]:
    """Any of the whole words or patterns, in which `_` is a space."""
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b")


_RELATION = re.compile(r"[=<>≤≥≠≡≈∈∉⊂⊆∤⇒⇔]")
_SYMBOLS = re.compile(r"[√^×⊕∑]|\\(?:frac|binom)|\bmod\b")
_REFERENCE = re.compile(
    rf"\\(?:[a-z]*ref|url){OPEN}[^{CLOSE}]*{CLOSE}|https?://\S*"
    r"|\[\d+(?:, ?pp?\. ?[\d-]+)?\](?=\.?$)"
    r"|\b(?:case|chapter|corollary|definition|equation|example|exercise|figure|fig\.|lemma|lesson"
    r"|page|part|problem|proposition|question|rule|section|step|table|theorem)s?"
    r" \(?\d+(?:\.\d+)*"
    r"|\b(?:in|since|around) (?:1[4-9]|20)\d\d\b(?! [a-z]+s\b)"
    r"|\((?:1[4-9]|20)\d\d(?:-\d{4})?\)"
    r"|\b[01]-(?:index|based)\w*"
    r"|\b(?:\d+th|\w+teenth|twentieth).century|\b(?:1[4-9]|20)\d0s\b"
)
_TOPIC = _any(
    r"win wins winning winner won lose loses losing loser lost loss draws? drawn beats? "
    r"(?:ir)?rationals? primes? odd parity divides divisible divisors? multiples? remainders? "
    r"equals? integers? (?:in)?finite(?:ly)? periodic grundy mex xor [np]-positions? "
    r"(?:is|are|be)_even even_numbers? infinity sum product converges? congruent "
    r"parallel perpendicular "
    r"[wlnp](?:,?_[wlnp])+ "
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
    "|turn|value|vertex|vertice|tree|digit|element|term|polynomial|factor|path|circuit)s?"
)
_VERB = _any("is are has have can cannot must will wins loses always never equals")
# No list has every lesson's nouns, but what a lesson counts ("7 matches") is one of its objects.
_COUNTED = re.compile(r"\d ([a-z]{3,}s)\b")

_LEAD = (
    r"(?:\(?[a-z]{1,3}\) )?\(? ?(?:(?:and|now|first|next|so|then|finally|also|again|here|that is"
    r"|hint|for example)[,.:]? )*(?:(?:for|given|in|using|to|without) [^,]{1,60}, )?"
    r"(?:we (?=assume|consider))?"
)
# Sentences that set something up, or set a task. One that says "prove that" states the result.
_COMMAND = re.compile(
    _LEAD
    + _any(
        "let suppose assume consider fix denote define think try use find(?!_that) check(?!_that) "
        "give explain compute calculate determine describe write list look see(?!_that) read "
        "imagine decide identify compare repeat sketch plot run make solve provide label call "
        "begin start count draw state construct express evaluate simplify complete fill analy[sz]e"
    ).pattern
)
_CONCLUDES = _any(
    "then so hence thus therefore since because (?<=,_)which why to_get to_obtain wins? loses? "
    "(?:show|prove|verify|check|see|find|note)_that"
)
_DEFINITION = _any(
    r"(?:is|are|be)_(?:\w+_)?(?:called|denoted|defined|known_as|referred_to|said_to|termed) "
    r"we_(?:will_|shall_|also_|would_)?(?:call|say|denote|define) to_denote denotes stands_for "
    r"notation terminology greek pronounced?"
)
# What a lesson says of itself, of its readers, or of the past.
_ASIDE = _any(
    "we(?:_will|_shall|'ll|_want_to|_are_going_to|_would_like|_might|_are_asking) let's let_us "
    "you_(?:should|might|may_want|will_(?:learn|need)) our_goal the_(?:goal|question)_is "
    "(?:this|next|previous|last|following)_(?:section|chapter|lecture|lesson|article|book|course"
    "|figure|code|cell|plot|definition) (?:important|helpful|useful)_to implement(?:ation|ed)? "
    r"(?:was|were)_(?:\w+_)?(?:born|invented|named|coined|discovered|introduced|published|developed"
    "|built|displayed|given_by|written|played|studied|created) century ancient history "
    "historical(?:ly)? originated attributed mathematicians? isbn doi"
)
# A sentence that passes judgement on its neighbour, and one that does sums in words.
_VERDICT = re.compile(
    r"\b(?:is|are|was) (?:false|wrong|incorrect|untrue|not (?:true|so|right|correct|the case))\b"
    r"|^(?:not|false|wrong)\b[^,]{0,12}$"
)
_SUM = re.compile(rf"{NUMERAL} (?:plus|minus|times|squared|cubed|divided by)\b")
# What makes a statement of a command: "Look, ...", "Use the fact that ...", "Count: there are ...".
_ADDS_A_STATEMENT = re.compile(
    r"^,|\b(?:fact|note|notice|recall) that\b|: .*(?:\b(?:is|are|has|have)\b|=)"
    r"|(?<![^\s(])\d[-+×·^⦃⦄\d ]*=[-+×·^⦃⦄\d ]+(?:[.,]|$)"
)
_NAME = re.compile(r"[^\W\d]_⦃\w+⦄:?")  # of a figure or an item, such as G_1
_IS_LABEL = re.compile(r"\(?\d+[.):]")
_IS_FIGURES = re.compile(r"^[\W\d]+$|\d\W+\d|\d \w+s\b|\d(?: \w+){2}")
# With these, a sentence says something of a formula that it mentions.
_PREDICATE = _any(
    "is are be has have gives? gets? leaves? means? implies contains? becomes? yields? follows? "
    "holds? takes? makes? need(?:s|ed)? requires? lasts? corresponds? number_of ways? so hence "
    "thus therefore since because can will"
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


@frozen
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
    prose = "".join(c for c, maths in zip(sentence.text, sentence.maths, strict=True) if not maths)
    has_formula = any(sentence.maths) and sentence.text.strip("□ ") != ""
    if (has_formula or any(map(str.isnumeric, prose))) and _is_foreign(prose, vocabulary):
        return True
    words = _REFERENCE.sub("it", sentence.text).strip(" \n')□")
    has_digits = bool(re.search(r"\d", words))
    if words.endswith("?") or _asserts_nothing(words) or _NAME.fullmatch(words):
        return False
    if _RELATION.search(words) or _SYMBOLS.search(words) or _SUM.search(words):
        return True
    is_aside = _ASIDE.search(words) or (_YEAR.search(prose) and not has_formula and not has_digits)
    if is_aside and not (_TOPIC.search(words) and (has_digits or _STATES.search(words))):
        return False
    if _VERDICT.search(words):
        return True
    if words.endswith(":") and not (_TOPIC.search(words) or re.search(r"\d", prose)):
        return False  # it leads up to the statement
    is_sentence = words.endswith((".", "!", ":", ",", ";")) or _VERB.search(words)
    if has_digits:
        return not _IS_LABEL.fullmatch(words) and bool(
            is_sentence or has_formula or _IS_FIGURES.search(words)
        )
    if has_formula and len(words.split()) > 2:
        return bool(_PREDICATE.search(prose) or _TOPIC.search(words) or _GENERAL.search(prose))
    if not is_sentence:
        return False  # a title or a label
    if _TOPIC.search(words):
        return len(words.split()) > 1
    if len(words.split()) <= 2:
        return False  # a heading that runs into its paragraph, such as "Two heaps."
    has_object = _OBJECT.search(words) or vocabulary.counted & set(re.findall("[a-z]+", words))
    return bool(has_object and (_GENERAL.search(words) or re.search(NUMERAL, words)))


def _asserts_nothing(words: str) -> bool:
    found = _COMMAND.match(words) or _DEFINITION.search(words)
    rest = words[found.end() :] if found else ""
    return bool(found and not _CONCLUDES.search(rest) and not _ADDS_A_STATEMENT.search(rest))


def _is_foreign(prose: str, vocabulary: Vocabulary) -> bool:
    english, letters = len(_ENGLISH.findall(prose)), re.findall(r"[^\W\d]", prose)
    if sum(letter > "\u036f" for letter in letters) > len(letters) / 2:
        return True
    return len(_FOREIGN.findall(prose)) > english or not (english or vocabulary.is_english)
