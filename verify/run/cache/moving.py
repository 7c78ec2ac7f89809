"""Findings with their line numbers as they are now, after the claim or its lesson has moved."""

import re
from copy import copy
from dataclasses import is_dataclass
from typing import Any

from verify.explain.findings import Findings
from verify.kernel.evaluation import Exhausted
from verify.kernel.theorems import Certificate, Example
from verify.report.record import Passage
from verify.run.cache.keys import Places

_AUTHORS_OWN = ("text", "label", "proof", "queries")  # fields that hold no place of ours


class Lost(Exception):
    """The findings name a place of which it is not known where it is now."""


def moved(findings: Findings, old: Places, new: Places) -> Findings:
    if old == new:
        return findings
    lines: dict[tuple[str, int], int | None] = {}
    for before, (_, after) in zip(old.lines, new.lines, strict=True):
        lines[before] = after if lines.get(before, after) == after else None
    files = sorted({file for file, _ in old.lines}, key=len, reverse=True)
    mention = re.compile(rf"(?<![\w./-])({'|'.join(map(re.escape, files))}):(\d+)")

    def line_of(file: str, line: int) -> int:
        if (now := lines.get((file, line))) is None:
            raise Lost
        return now

    def visit(node: Any, name: str = "") -> Any:
        match node:
            case str() if name not in _AUTHORS_OWN:
                return mention.sub(lambda m: f"{m[1]}:{line_of(m[1], int(m[2]))}", node)
            case Passage():
                if node not in old.passages:
                    raise Lost
                return new.passages[old.passages.index(node)]
            case dict() if type(node) is dict and name not in _AUTHORS_OWN:
                return {key: visit(value) for key, value in node.items()}
            case list() | tuple() if type(node) in (list, tuple):
                return type(node)(visit(item, name) for item in node)
            case Certificate() | Example() | Exhausted():
                return node
        if not is_dataclass(node):
            return node
        parts = {key: visit(value, key) for key, value in vars(node).items()}
        for key in parts.keys() & {"line", "end_line"}:
            parts[key] = line_of(parts.get("file", ""), parts[key])
        vars(result := copy(node)).update(parts)
        return result

    result: Findings = visit(findings)
    return result
