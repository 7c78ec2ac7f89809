"""What TeX's standard commands mean, for the reader of LaTeX and for quotes alike."""

import re
import unicodedata
from typing import NamedTuple

# Environments that are one formula, and those that only lay out a part of one.
DISPLAYS = r"(?:equation|align(?:at)?|flalign|gather|multline|eqnarray|(?:display)?math|dmath)\*?"
LAYOUTS = r"(?:aligned(?:at)?|gathered|split)"


class Command(NamedTuple):
    """In `arguments`, `*` is a star, `[` an option, `h` a hidden argument and `t` a shown one."""

    role: str
    arguments: str


def _commands(role: str, **names: str) -> dict[str, Command]:
    """A keyword spells the arguments, with `s` for a star and `o` for an option."""
    return {
        name: Command(role, spec.strip("_").replace("s", "*").replace("o", "["))
        for spec, listed in names.items()
        for name in listed.split()
    }


# fmt: off
COMMANDS = {
    **_commands(
        "plain",
        _="noindent indent centering raggedright raggedleft xspace relax protect tiny scriptsize "
          "footnotesize small normalsize large Large LARGE huge Huge nonumber notag boldmath "
          "unboldmath em bf it rm sf tt sc sl bfseries itshape rmfamily sffamily ttfamily scshape "
          "slshape upshape mdseries normalfont displaystyle textstyle scriptstyle limits nolimits "
          "pause onslide qed qedhere hfill hfil vfill dotfill hrulefill hrule leavevmode null "
          "strut sloppy fussy allowbreak nobreak frenchspacing ignorespaces unskip makeatletter "
          "makeatother begingroup endgroup bgroup egroup frontmatter mainmatter backmatter "
          "appendix listoffigures listoftables printindex titlepage phantomsection hline "
          "toprule midrule bottomrule onehalfspacing doublespacing singlespacing selectfont @ "
          "flushright flushleft today",
        o="tableofcontents printbibliography footnotemark nopagebreak",
        soh="label index color cellcolor rowcolor hspace vspace phantom hphantom vphantom tag "
            "pagestyle thispagestyle pagenumbering bibliography bibliographystyle nocite note "
            "stepcounter refstepcounter usepackage documentclass usetheme todo author date "
            "institute selectlanguage markright enlargethispage theoremstyle graphicspath "
            "tikzset lstset hypersetup captionsetup usetikzlibrary linespread newcounter "
            "newlength glsadd microtypesetup addbibresource",
        sooh="cite citep citet autocite parencite footcite",
        ohh="setlength addtolength setcounter addtocounter markboth rule fontsize numberwithin "
            "pdfbookmark",
        hhh="addcontentsline definecolor",
        t="text textrm textsf textup textmd textnormal textsc texttt mbox hbox fbox ensuremath "
          "boxed underline uline ul hl centerline uncover visible smash "
          "MakeUppercase mathrm mathit mathbf mathsf mathtt boldsymbol bm mathop mathbin mathrel",
        sot="num numprint operatorname thead makecell shortstack",
        oot="makebox framebox",
        oht="textcolor colorbox parbox scalebox rotatebox raisebox foreignlanguage hypertarget",
        hht="multicolumn resizebox fcolorbox",
        th="texorpdfstring",
    ),
    **_commands("doubtful", t="only invisible", tt="alt", ttt="temporal"),
    **_commands("emphasis", t="emph textit textsl"),
    **_commands("strong", t="textbf alert structure"),
    **_commands("raised", t="textsuperscript"),
    **_commands("lowered", t="textsubscript"),
    **_commands("link", ht="href hyperlink", ot="hyperref"),
    **_commands("reference", sh="ref subref eqref cref Cref autoref pageref nameref vref url"),
    **_commands("struck", t="sout st xout", ot="deleted"),
    **_commands("quoted", st="enquote"),
    **_commands("aside", ot="footnote footnotetext marginpar"),
    **_commands("image", soh="includegraphics"),
    **_commands("paragraph", sot="caption epigraphhead", hot="captionof", tt="epigraph"),
    **_commands(
        "gap",
        _="par maketitle newpage clearpage cleardoublepage smallskip medskip bigskip",
        o="pagebreak",
        h="column",
    ),
    **_commands("break", _="newline", o="linebreak"),
    **_commands("item", o="item question subpart choice CorrectChoice", oh="bibitem"),
    **_commands(
        "heading",
        sot="title subtitle part chapter section subsection subsubsection paragraph subparagraph "
            "frametitle framesubtitle",
    ),
}

_SPELLINGS = {
    "": r"\! \/ \@ \left \right \middle \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl "
        r"\biggr \Biggl \Biggr " "\u00ad \u200b \u200c \u200d \u200e \u200f \u2060 \ufeff \ufe0f",
    " ": r"\, \; \: \quad \qquad \enspace \thinspace \space",
    "'": "\" ‘‘ ’’ ‘ ’ ‚ “ ” „ « » ‹ › ´ ′ \\prime", "''": "″",
    "-": r"-- − – ‐ ‑ ‒ \textminus \textendash", "—": r"--- \textemdash",
    "≤": r"<= \le \leq \leqslant ⩽", "≥": r">= \ge \geq \geqslant ⩾", "≠": r"\ne \neq",
    "<": r"\lt \textless", ">": r"\gt \textgreater", ",": "{,}", ".": "{.}", "/": r"⁄ \slash",
    "×": r"\times \texttimes", "·": r"\cdot ⋅", "⊕": r"\oplus", "⊗": r"\otimes", "≡": r"\equiv",
    "∅": r"\emptyset \varnothing", "✓": r"\checkmark ✔ ✅", "✗": "✘ ❌", "*": r"\ast ∗",
    "...": r"\dots \ldots \cdots \dotsc \dotsb \textellipsis ⋯", "|": r"\mid \vert \lvert \rvert ∣",
    "[": r"\lbrack", "]": r"\rbrack", "{": r"\lbrace", "}": r"\rbrace", ":": r"\colon",
    "⟨": r"\langle", "⟩": r"\rangle", "⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil",
    "⌉": r"\rceil", "∑": r"\sum", "∏": r"\prod", "∫": r"\int", "∞": r"\infty", "±": r"\pm",
    "÷": r"\div", "≈": r"\approx", "∼": r"\sim", "≅": r"\cong", "∈": r"\in", "∉": r"\notin",
    "⊂": r"\subset", "⊆": r"\subseteq", "∪": r"\cup", "∩": r"\cap", "∖": r"\setminus",
    "∀": r"\forall", "∃": r"\exists", "¬": r"\neg \lnot", "∧": r"\land \wedge", "∨": r"\lor \vee",
    "→": r"\to \rightarrow \longrightarrow", "←": r"\gets \leftarrow", "↦": r"\mapsto",
    "⇒": r"\implies \Rightarrow \Longrightarrow ⟹", "∤": r"\nmid", "∘": r"\circ", "∠": r"\angle",
    "⇔": r"\iff \Leftrightarrow \Longleftrightarrow ⟺", "□": r"\square \Box \blacksquare",
    "§": r"\S", "©": r"\copyright", "°": r"\textdegree", "£": r"\pounds",
    "€": r"\euro", "•": r"\textbullet",
    "\\": r"\textbackslash", "ss": r"\ss", "ø": r"\o", "ł": r"\l", "æ": r"\ae", "i": r"\i",
    "ε": r"\varepsilon", "φ": r"\varphi", "λ": r"\lambda", "Λ": r"\Lambda", "mod": r"\mod \bmod",
    **{name: f"\\{name}" for name in [
        "max", "min", "gcd", "log", "ln", "exp", "sin", "cos", "tan", "lim", "det", "deg", "TeX",
        "LaTeX",
    ]},
}
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa mu nu xi pi rho sigma tau upsilon "
    "phi chi psi omega"
)
ACCENTS = {
    "'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303", "=": "\u0304",
    "H": "\u030b", "c": "\u0327", "v": "\u030c", "u": "\u0306", "r": "\u030a",
}
# fmt: on

# Each way to type a symbol, and the one spelling that stands for them all.
SYMBOLS = {way: plain for plain, ways in _SPELLINGS.items() for way in ways.split(" ")} | {
    f"\\{way}": unicodedata.lookup(f"greek {size} letter {name}")
    for name in _GREEK.split()
    for way, size in ((name, "small"), (name.title(), "capital"))
}

_BRACE = re.compile(r"\\.|[{}\]]|(?<![\w)] )(?<!\d)%[^\n]*+\n|^ *%[^\n]*+", re.DOTALL | re.M)
_SPACE = re.compile(r"[ \t]*+(?:\n[ \t]*+)?(?:%[^\n]*+\n[ \t]*+)*+")
_TOKEN = re.compile(r"\\[a-zA-Z@]++|\\.|[^}\s]")


class Argument(NamedTuple):
    start: int  # of what is inside the brackets
    end: int
    after: int


def argument(text: str, at: int, optional: bool = False) -> Argument | None:
    """The next group or single token or, if `optional`, what is in the next square brackets."""
    at = space.end() if (space := _SPACE.match(text, at)) else at
    if not text.startswith("[" if optional else "{", at):
        token = None if optional else _TOKEN.match(text, at)
        return Argument(at, token.end(), token.end()) if token else None
    depth = 0
    for brace in _BRACE.finditer(text, at + 1, at + 1000 if optional else len(text)):
        if not depth and brace[0] == ("]" if optional else "}"):
            return Argument(at + 1, brace.start(), brace.end())
        depth += (brace[0] == "{") - (brace[0] == "}")
    return None


def arguments(text: str, at: int, spec: str) -> tuple[list[Argument | None], int]:
    """One for each letter of a `Command`'s `arguments`, and where they end."""
    found: list[Argument | None] = []
    for letter in spec:
        if letter == "*":
            one = Argument(at, at + 1, at + 1) if text.startswith("*", at) else None
        else:
            one = argument(text, at, optional=letter == "[")
        found.append(one)
        at = one.after if one else at
    return found, at
