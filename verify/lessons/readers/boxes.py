"""Which named boxes state a result, in any format."""

import re
from typing import Literal

RESULT = (
    r"(?:theorem|thm|lemma|lem|proposition|prop|prp|corollary|cor|claim|fact|identity|principle"
    r"|result|property|satz|korollar|théorème|theoreme|lemme|corollaire|teorema|lema|corolario"
    r"|proposición|теорема|лемма|定理|引理)"
)
_OTHER = re.compile(
    r"(?:definition|defn?|example|exm?|exercise|exr|problem|prob|question|remark|rem|rmk|note"
    r"|proof|solution|sol|hint|answer|axiom|conjecture|cnj|conj|observation|notation|convention"
    r"|assumption|algorithm|criterion|activity|investigation|exploration|project|task|aside"
    r"|insight|assemblage|warning|caution|attention|danger|error|important|tip|info|seealso"
    r"|admonition|abstract|summary|success|failure|bug|dropdown|details|tab|card|margin|sidebar"
    r"|topic|epigraph|(?:alert|example)?block|callout|case)s?\*?",
    re.IGNORECASE,
)
_STATES_A_RESULT = re.compile(rf"(?<![a-z]){RESULT}s?(?![a-z])", re.IGNORECASE)


def is_box(name: str) -> bool:
    return bool(_STATES_A_RESULT.search(name) or _OTHER.fullmatch(name))


def box_kind(*names: str) -> Literal["theorem", "box"]:
    """By a box's name, its classes and its title. The proof of a theorem is not one."""
    said = " ".join(names)
    is_proof = re.search(r"\bproof (?:of|for)\b", said, re.IGNORECASE) or names[0] == "proof"
    return "theorem" if _STATES_A_RESULT.search(said) and not is_proof else "box"
