"""The author's own macros and environments: their definitions, and the text that a call gives."""

import re
from dataclasses import dataclass, field
from typing import Literal

from verify.frozen import frozen
from verify.lessons.tex import argument, arguments
from verify.lessons.traced import Traced

UNREADABLE = "verifyunreadable"  # before a name, so that it loses its standard meaning

_UNPRINTED = ("note", "todo")  # as packages define them, but perhaps not as the author does

# A body that computes cannot be expanded by substitution. Its calls are left, and so are unread.
_COMPUTES = re.compile(
    r"\\(?:if(?:x|num|dim|case|cat|odd|thenelse|defined)?(?![a-zA-Z])|expandafter|csname"
    r"|[a-zA-Z]*@|If[A-Z])"
)
_ASSIGNS = re.compile(
    r"""\\(?:set)?bool[a-z]*\s*\{(?P<boolean>\w+)\} | \\(?P<flag>[a-zA-Z]+)(?:true|false)\b
    | \\(?:(?:re)?newcommand\*?|[gex]?def|let) \s* \{? \\(?P<macro>[a-zA-Z]+)
    | \\includecomment\{(?P<shown>\w+)\} | \\(?P<call>[a-zA-Z]+)""",
    re.VERBOSE,
)
_NEW_BOX = re.compile(r"[nN]ew\w*(?:[bB]ox|env|Environ(?:ment)?)")  # as `\newtcolorbox`
_SETS_BOOLEAN = ("setboolean", "setbool", "booltrue", "boolfalse")
_PARAMETER = re.compile(r"\\.|#(#|\d)", re.DOTALL)
_COMMENT = re.compile(r"(\\.)|%.*\n?[ \t]*")
_PARAMETERS = re.compile(r"\s*+((?:#\d)*+)([^{}]{0,200}+)(?=\{)")
_LET = re.compile(r"\s*+=?\s*+(\\[a-zA-Z@]++|\\?.)")
_ENDS_IN_A_COMMAND = re.compile(r"\\[a-zA-Z]+\Z")

_COMMAND = r"(?:(?:re)?new|provide)command|DeclareRobustCommand"
_DOCUMENT_COMMAND = r"(?:New|Renew|Provide|Declare)DocumentCommand"
DEFINERS = re.compile(
    rf"{_COMMAND}|{_DOCUMENT_COMMAND}|[gex]?def|let|newif|DeclareMathOperator"
    r"|DeclarePairedDelimiter|(?:re)?newenvironment|newtheorem|declaretheorem|newtcbtheorem"
    r"|excludecomment|includecomment|pgfmath(?:set|truncate)macro"
)

# Braces after a command may be a group or an argument. A branch may not be taken at all.
GroupKind = Literal["group", "braces", "branch"]


@frozen
class Macro:
    body: str
    count: int = 0  # of its arguments
    default: str | None = None  # of the first, if that one is optional
    is_final: bool = False  # the body is a command as it stood before any redefinition

    def call(self, source: Traced, start: int, at: int) -> tuple[Traced, int] | None:
        """What the call at `start`, with its arguments from `at`, stands for; and where it ends."""
        optional = self.default is not None
        found, end = arguments(source.text, at, "[" * optional + "t" * (self.count - optional))
        if None in found[optional:]:
            return None
        whole = source[start:end].region
        given = [
            source[one.start : one.end] if one else Traced.standing_for(self.default or "", whole)
            for one in found
        ]
        # The body's own characters stand for the name, so that an argument keeps its own place.
        name = source[start:at].region
        parts, done = [], 0
        for mark in _PARAMETER.finditer(self.body):
            if mark[1] == "#" or (mark[1] and 0 < int(mark[1]) <= len(given)):
                parts.append(_closed(Traced.standing_for(self.body[done : mark.start()], name)))
                hash_ = Traced.standing_for("#", name)
                parts.append(hash_ if mark[1] == "#" else _closed(given[int(mark[1]) - 1]))
                done, name = mark.end(), source[end - 1 : end].region
        parts.append(_closed(Traced.standing_for(self.body[done:], name if done else whole)))
        return Traced.join(parts), end


def _closed(text: Traced) -> Traced:
    """So that letters which follow do not lengthen the name of a command at its end."""
    if _ENDS_IN_A_COMMAND.search(text.text[-40:]):
        return Traced.join([text, text[-1:].spelled(" ")])
    return text


@dataclass
class _Group:
    """The meanings that it has taken away."""

    kind: GroupKind
    commands: dict[str, Macro | None] = field(default_factory=dict)
    flags: dict[str, bool | None] = field(default_factory=dict)


@dataclass
class Macros:
    # An environment `x` is the two macros `begin{x}` and `end{x}`.
    commands: dict[str, Macro] = field(default_factory=dict)
    # None where the value is not known.
    flags: dict[str, bool | None] = field(
        default_factory=lambda: {"iftrue": True, "iffalse": False}
    )
    theorems: dict[str, str] = field(default_factory=dict)  # each environment's printed name
    hidden: set[str] = field(default_factory=lambda: {"comment", "filecontents", "filecontents*"})
    unsure: set[str] = field(default_factory=set)  # they may or may not be defined already
    computing: dict[str, str] = field(default_factory=dict)  # the bodies that are not expanded
    groups: list[_Group] = field(default_factory=list)

    def copy(self) -> "Macros":
        meanings = dict(self.commands), dict(self.flags), dict(self.theorems)
        return Macros(*meanings, set(self.hidden), set(self.unsure), dict(self.computing))

    def begin_group(self, kind: GroupKind) -> None:
        self.groups.append(_Group(kind))

    def end_group(self) -> None:
        """What may or may not have been redefined has no known meaning, and so is unread."""
        group = self.groups.pop()
        is_certain = group.kind == "group"
        for name, old in group.commands.items():
            if old and (is_certain or self.commands.get(name) == old):
                self.commands[name] = old
            else:
                if old or name in self.unsure:  # a new one stays: no other meaning could be used
                    self.commands.pop(name, None)
                self.unsure.add(name)
        for name, value in group.flags.items():
            self.flags[name] = value if is_certain or self.flags[name] == value else None

    def set_flag(self, name: str, value: bool | None, is_global: bool = False) -> None:
        if is_global:
            self._outlast_groups(name)
        if name in self.flags and (group := self._owner(is_global)):
            group.flags.setdefault(name, self.flags[name])
        self.flags[name] = value

    def meet(self, name: str, source: Traced, start: int, end: int) -> None:
        """Allow for what a command that is not expanded may define or assign."""
        if _NEW_BOX.fullmatch(name):
            box = group(source, arguments(source.text, end, "[")[1])[0].removeprefix("\\")
            self.hidden.discard(box)
            self._forget(box)
        elif name in _SETS_BOOLEAN:
            self._doubt(source.text[start : group(source, end)[1]])
        elif name in self.computing and name not in self.commands:
            self._doubt(self.computing[name])

    def _doubt(self, text: str) -> None:
        """Some text may have been run: whatever it assigns has no known meaning any more."""
        pending, seen = [text], set()
        for found in (found for body in pending for found in _ASSIGNS.finditer(body)):
            if (flag := f"if{found['flag'] or found['boolean'] or ''}") in self.flags:
                self.set_flag(flag, None, is_global=True)
            elif found["macro"] in self.commands:
                self._outlast_groups(found["macro"])
                self._forget(found["macro"])
            elif found["shown"]:
                self.hidden.discard(found["shown"])
            elif (name := found["call"]) and name not in seen:
                seen.add(name)
                macro = self.commands.get(name)
                pending.append(macro.body if macro else self.computing.get(name, ""))

    def _forget(self, name: str) -> None:
        """It has been given a meaning that is not understood."""
        self.commands.pop(name, None)
        self.unsure.add(name)
        if name in _UNPRINTED:
            self.commands[name] = Macro(f"\\{UNREADABLE}{name}", is_final=True)

    def _outlast_groups(self, name: str) -> None:
        """After a global assignment, no group restores the old meaning."""
        for group in self.groups:
            if group.kind != "branch":
                group.commands.pop(name, None)
                group.flags.pop(name, None)

    def _owner(self, is_global: bool) -> _Group | None:
        """The group at whose end an assignment is undone, or falls into doubt."""
        if is_global:
            return next((group for group in self.groups if group.kind == "branch"), None)
        return self.groups[-1] if self.groups else None

    def changed(self, text: str, *earlier: "Macros") -> str | None:
        """A macro of the text that has none of the meanings which it had earlier."""
        pending, seen = re.findall(r"\\([a-zA-Z]+)", text), set()
        for name in pending:
            if name not in seen:
                seen.add(name)
                macro = self.commands.get(name)
                if all(macro != one.commands.get(name) for one in earlier):
                    return str(name)
                pending += re.findall(r"\\([a-zA-Z]+)", macro.body if macro else "")
        return None

    def define(self, definer: str, text: str, at: int) -> tuple[str, int]:
        """Take in the definition whose first word ends at `at`. Returns its name and its end."""

        def take(spec: str) -> list[str | None]:
            nonlocal at
            found, at = arguments(text, at, spec)
            return [one and _COMMENT.sub(r"\1", text[one.start : one.end]) for one in found]

        name = (take("*[t")[-1] or "").strip().removeprefix("\\")
        if is_global := definer in ("gdef", "xdef"):
            self._outlast_groups(name)
        if group := self._owner(is_global):
            group.commands.setdefault(name, self.commands.get(name))
        if definer.endswith(("environment", "theorem")):
            self.hidden.discard(name)
        if re.fullmatch(_COMMAND, definer):
            count, default, body = take("[[t")
            self._declare(definer, name, body, count, default)
        elif re.fullmatch(_DOCUMENT_COMMAND, definer):
            spec, body = take("tt")
            simple = re.fullmatch(r"(?:O\{([^{}]*)\})?(m*)", re.sub(r"[\s+]", "", spec or ""))
            size = simple and str(len(simple[2]) + (simple[1] is not None))
            self._declare(definer, name, simple and body, size, simple and simple[1])
        elif definer.endswith("def") and (parameters := _PARAMETERS.match(text, at)):
            at = parameters.end()
            (body,) = take("t")
            self._set(name, None if parameters[2].strip() else body, str(len(parameters[1]) // 2))
        elif definer == "let" and (other := _LET.match(text, at)):
            at, known = other.end(), other[1].removeprefix("\\")
            if known in self.flags:
                self.set_flag(name, self.flags[known])
            else:
                self.commands[name] = self.commands.get(known, Macro(other[1], is_final=True))
        elif definer == "newif":
            self.set_flag(name, False)
        elif definer.startswith("pgfmath"):
            take("t")
            self._forget(name)
        elif definer == "DeclareMathOperator":
            self._set(name, f"\\operatorname{{{take('t')[0]}}}")
        elif definer == "DeclarePairedDelimiter":
            self._set(name, " #1 ".join(part or "" for part in take("tt")), "1")
        elif definer.endswith("environment"):
            count, default, begin, end = take("[[tt")
            computes = _COMPUTES.search(f"{begin}{end}")
            self._set(f"begin{{{name}}}", None if computes else begin, count, default)
            self._set(f"end{{{name}}}", None if computes else end)
        elif definer.endswith("theorem"):
            spec = {"newtheorem": "[t[", "newtcbtheorem": "ttt"}.get(definer, "[")
            found = take(spec)
            self.theorems[name] = (found[spec.index("t")] if "t" in spec else None) or name
        elif definer == "excludecomment":
            if all(group.kind == "group" for group in self.groups):
                self.hidden.add(name)
        elif definer == "includecomment":
            self.hidden.discard(name)
            self.commands |= {f"{edge}{{{name}}}": Macro("") for edge in ("begin", "end")}
        return name, at

    def _declare(
        self, definer: str, name: str, body: str | None, count: str | None, default: str | None
    ) -> None:
        old, is_unsure = self.commands.get(name), name in self.unsure
        provides = definer.lower().startswith("provide")
        if provides and old and not is_unsure:
            return
        self._set(name, body, count, default)
        if provides and is_unsure and self.commands.get(name) != old:
            self._forget(name)

    def _set(
        self, name: str, body: str | None, count: str | None = None, default: str | None = None
    ) -> None:
        size = (count or "0").strip()
        if body is None or _COMPUTES.search(body) or not re.fullmatch("[0-9]", size):
            self._forget(name)
            self.computing[name] = body or ""
        else:
            self.commands[name] = Macro(body, int(size), default if int(size) else None)

    def named(self, name: str) -> Macro | None:
        """A macro that is only another's name takes that one's arguments."""
        macro = self.commands.get(name)
        if macro and not macro.count and not macro.is_final and macro.body.startswith("\\"):
            other = self.commands.get(macro.body[1:].strip())
            return other if other and other.count else macro
        return macro


def group(source: Traced, at: int) -> tuple[str, int]:
    """The text of the next argument, and where it ends."""
    found = argument(source.text, at)
    return (source.text[found.start : found.end].strip(), found.after) if found else ("", at)
