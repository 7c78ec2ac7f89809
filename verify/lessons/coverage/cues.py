"""What speaks for an English sentence stating something checkable, and what against.

Each cue is a pattern in the sentence's outline. The weights are tenths of a log-odds, fitted to
model-labelled sentences by logistic regression.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple


class Cue(NamedTuple):
    weight: int
    name: str
    pattern: str


def any_of(words: str) -> str:
    """Any of the whole words or patterns, in which `_` is a space."""
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b"


_OUTCOME = any_of(
    "wins? winning winner won lose loses losing loser lost loss draws? drawn beats? "
    "[npV]»*-positions? [wlnp](?:,?_[wlnp])+"
)
PROPERTY = any_of(
    "(?:ir)?rational primes? composite odd even divisible divisors? factors? multiples? coprime "
    "equal equivalent congruent (?:in)?finite periodic parallel perpendicular similar symmetric "
    "(?:in|sur|bi)jecti(?:ve|on) (?:un)?countable commutative associative isomorphic unique "
    "(?:non-?)?(?:zero|negative|empty) positive integers? (?:perfect_)?(?:square|cube)s? subset "
    "(?:im)?possible true false same at_(?:least|most) "
    "(?:greater|less|larger|smaller|bigger|more|fewer)_than"
)
_BE = any_of("is are be was were been becomes? remains? stays? isn't aren't it's")
_ADVERBS = r"(?: (?:an?|the|not|also|all|both|always|never|still|again|then|either|\w+ly)\b)*"
HAS_PROPERTY = rf"{_BE}{_ADVERBS} «*(?:N )?(?:{PROPERTY}|{_OUTCOME})"
HAS_OUTCOME = rf"{_BE}{_ADVERBS} «*{_OUTCOME}"
HAS_VALUE = (
    rf"(?:{_BE}|{any_of('has have takes? equals? gives? leaves? needs? contains? exactly only')})"
    rf"{_ADVERBS} \W*[NT]"
)
HOLDS = any_of("wins loses divides equals (?:can|cannot|can't|will|must|always|never)_(?:win|lose)")

_LEAD = (
    r"^\W*(?:[a-z]{1,3}\) |N[.)] |[\w «»-]{1,25}:»? |\([^()]*\) )?\W*"
    r"(?:(?:and|but|now|first|next|so|then|finally|also|again|here|that is|however|always|instead"
    r"|for example)[,.:]? )*(?:(?:for|given|in|using|to|without) [^,]{1,60}, )?"
)
SUPPOSES = _LEAD + any_of("(?:we_(?:will_|may_|can_)?)?(?:let|suppose|assume|consider|fix|imagine)")
SETS_A_TASK = _LEAD + any_of("find determine compute calculate describe list") + "(?! that)"
_COMMANDS = _LEAD + any_of(
    "denote define think try use find(?!_that) check(?!_that) give explain compute calculate "
    "determine describe write list look see(?!_that) read decide identify compare repeat sketch "
    "plot run make solve provide label call begin start count draw state construct express "
    "evaluate simplify complete fill analy[sz]e choose pick put place add subtract take get "
    "apply play say go keep continue iterate set which what how why who"
)
DEFINES = any_of(
    r"(?:is|are|be)_(?:\w+_){0,2}(?:called|denoted|defined|known_as|referred_to|said_to|termed) "
    r"we_(?:\w+_){0,2}(?:call|say|denot\w+|define|write) to_denote denotes? denoted stands_for "
    "notation terminology shorthand pronounced? so-called (?:is|are)_those consists?_of"
)
RULES = any_of(
    r"take_turns taking_turns alternat\w+ (?:on|in)_(?:a|each|their|your|his|her)_(?:turn|move) "
    "whoever (?:one|player|person)_(?:who|that) (?:cannot|can't|unable_to)_(?:make_a_)?move "
    "allowed (?:can|may)_(?:be_)?(?:take|taken|remove|removed|choose|subtract|skip) N_players"
)
CONCLUDES = any_of(
    "so(?!_(?:far|that|on|many|much)) hence thus therefore since because consequently follows "
    r"implies contradict\w* (?:this|which|that)_(?:means|shows|gives|proves|says) "
    "we_(?:get|obtain|conclude|see|find) (?:note|notice|observe|recall|remember)_that clearly "
    "indeed in_fact in_general turns_out"
)
_TO_BE_PROVED = (
    r"\b(?:prove|proof|show|verify|why|know)\b.{0,200}[RC]"
    r"|\b(?:prove[sd]?|show[sn]?|claim|verify|check|fact) that (?!the (?:following|previous|above))"
)
_CAN_BE_DONE = any_of(
    r"(?:can|cannot|can't|must)(?:_not|_\w+ly)?_be_(?:\w+ly_)?(?:written|expressed|represented"
    "|reduced|done|divided|split|made|reached|tiled|covered) the_same"
)
_PLAY = any_of(
    "opponent (?:first|second|other)[_-]player repl(?:y|ies) leaves? leaving removes forces? "
    "strateg(?:y|ies) positions?"
)
_COUNT = any_of("number_of ways? choices possibilities")
_TOPIC = any_of(
    "primes? parity divides? divisible divisors? multiples? remainders? equals? integers? "
    "infinitely infinity grundy mex xor sums? products? converges? nim-?sum nimbers? "
    "(?:in|de)creases subsets? odd even_numbers? digits? modulo mod gcd lcm powers? period"
)
_OBJECT = any_of(
    "(?:angle|board|cell|circle|coin|column|corner|counter|edge|fraction|function|game|graph|grid"
    "|heap|length|line|move|number|pile|play|player|point|rectangle|state|root|row|sequence|set"
    "|shape|side|square|stone|token|triangle|turn|value|vertex|vertice|tree|element|term"
    "|polynomial|factor|path|circuit)s?"
)
_GENERAL = any_of(
    "all always any each every exactly never no none only neither both whatever whenever must "
    "cannot"
)
_OF_ALL = r"^(?:every|each|no|all(?! that)) .*\b(?:is|are|has|have|can|\w+s)\b"
_METHOD = any_of(
    "proofs? proving induction inductive hypothesis statements? techniques? methods? approach "
    r"ideas? concepts? algorithms? code program\w* implement\w* problems? questions? figure theory "
    "examples?(?<!for_example) exercises? sections? chapters? lessons? lectures? book course "
    r"mathematic\w+ definitions? rules? steps? principle task goal applications?"
)
_OPINION = any_of(
    "important useful helpful easy easier easiest simple simply difficult hard interesting famous "
    r"surprising\w* often usually sometimes typically common\w* perhaps probably really quite very "
    r"good nice practi[cs]\w+ understand\w* learn\w* know\w* think\w* various many several"
)
_INTENT = any_of(
    r"needs?_to ha(?:ve|s)_to should want\w* might may try\w* let's let_us going_to would_like "
    "we(?:_will|_shall|'ll) us(?:e|es|ed|ing) how whether our"
)
HISTORY = any_of(
    r"(?:was|were)_(?:\w+_)?(?:born|invented|named|coined|discovered|introduced|published|developed"
    r"|built|written|played|studied|created) century ancient history historical(?:ly)? origin\w* "
    "attributed mathematicians? isbn doi year"
)

CUES = [
    Cue(27, "a calculation", "C"),
    Cue(19, "a relation", "R"),
    Cue(13, "a term", "T"),
    Cue(9, "a number", "N"),
    Cue(3, "two quantities", "[NTRC].*[NTRC]"),
    Cue(11, "counts", rf"^(?=.*[NT]).*{_COUNT}"),
    Cue(6, "has a property", HAS_PROPERTY),
    Cue(7, "has a value", HAS_VALUE),
    Cue(3, "speaks of a quantity", r"[NTV] (?:is|are|has|must|cannot|will|divides)\b"),
    Cue(7, "exists", r"\bthere (?:\w+ )?(?:is|are|be|exists?)\b|\bthere's\b"),
    Cue(9, "can be done", _CAN_BE_DONE),
    Cue(15, "concludes", CONCLUDES),
    Cue(9, "is to be proved", _TO_BE_PROVED),
    Cue(6, "is general", rf"^(?=.*{_GENERAL}).*(?:[NTRCV]|{_OBJECT}|{_TOPIC})|{_OF_ALL}"),
    Cue(3, "has a condition", any_of("if when unless otherwise")),
    Cue(12, "an outcome", _OUTCOME),
    Cue(12, "play", _PLAY),
    Cue(5, "a topic", _TOPIC),
    Cue(1, "an object", _OBJECT),
    Cue(-24, "supposes", SUPPOSES),
    Cue(-17, "an assumption", any_of(r"assum\w+ let")),
    Cue(-11, "commands", _COMMANDS),
    Cue(-15, "defines", DEFINES),
    Cue(-12, "a new term", r"(?:\b(?:an?|the) |^)«[^«»NRTC]+»|\bis «[^«»]+» (?:if|when|provided)"),
    Cue(-5, "names a kind", r"^\W*an? (?:\S+ ){1,7}(?:is|will be) an?\b"),
    Cue(-19, "the rules of a game", RULES),
    Cue(-8, "method", _METHOD),
    Cue(-5, "much method", f"^(?:.*?{_METHOD}){{2}}"),
    Cue(-8, "opinion", _OPINION),
    Cue(-12, "intent", _INTENT),
    Cue(-4, "history", HISTORY),
    Cue(-5, "quotes", r"(?<!\w)'\S[^']*\S'(?!\w)"),
    Cue(-3, "speaks to the reader", any_of("you your i we")),
    Cue(-9, "leads up", r"(?::|\.\.\.\.?|\b(?:is|as|that|get|have|obtain|yields|gives|for|by))$"),
    Cue(-13, "is no sentence", r"[^.!,;:RCT]$"),
]
# By the name of a box that the sentence lies in.
BOXES = {"proof": 9, "solution": 9, "exercise": -12}
# Set for a recall of 95% in cross-validation, where the odds are four to one against.
THRESHOLD = 4
# So much in its favour is not outweighed by talk, but only by setting something up.
STRONG = 16
# Reasoning alone ("so", "because") is talk, unless there is something mathematical to reason about.
_SUBJECTS = (
    "[NTRCV]", _OUTCOME, PROPERTY, _TOPIC, _COUNT,
    any_of(r"opponent players? repl(?:y|ies) strateg(?:y|ies) moves? contradict\w* no_solutions?"),
    rf"^(?=.*(?:{_GENERAL}|{_CAN_BE_DONE})).*(?:{_OBJECT}|positions?)|{_OF_ALL}",
)  # fmt: skip
SETS_UP = (SUPPOSES, DEFINES, RULES)


def weighs_enough(outline: str, boxes: Iterable[str]) -> bool:
    if not has(outline, *_SUBJECTS):
        return False
    weight = sum(cue.weight for cue in CUES if cue.weight > 0 and has(outline, cue.pattern))
    if weight >= STRONG and not has(outline, *SETS_UP):
        return True
    weight += max((BOXES[box] for box in boxes if box in BOXES), default=0)
    against = (cue.weight for cue in CUES if cue.weight < 0 and has(outline, cue.pattern))
    return weight >= THRESHOLD and weight + sum(against) >= THRESHOLD


def has(outline: str, *patterns: str) -> bool:
    return any(_compiled(pattern).search(outline) for pattern in patterns)


_compiled = cache(re.compile)  # when first needed, since a short lesson needs few
