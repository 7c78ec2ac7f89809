"""List the library's definitions and lemmas, with their statements."""

import argparse
import ast
import sys
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from verify.frozen import frozen
from verify.language import catalogue
from verify.report.words import printable

EPILOG = """\
examples:
  verify library                 everything, module by module
  verify library prime           whatever mentions primes
  verify library gcd divides     whatever mentions both

exit status:
  0  something is listed
  1  nothing matches
"""

_PAGE_TOP = """\
# The library

Every lemma here is written in the claim language and [proved by the kernel](proofs.md#the-library).
Import one from its module, and call it as a step. `verify library WORD` searches this list, and
`verify library --markdown` writes this page.
"""


@frozen
class Entry:
    name: str
    kind: str  # "lemma", "argument", "definition" or "game"
    about: str
    statement: str


@frozen
class Topic:
    module: str
    about: str
    entries: tuple[Entry, ...]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("wanted", metavar="WORD", nargs="*", help="list only what mentions it, in any letter case")
    add("--markdown", action="store_true", help="print the list as a Markdown page")


def run(args: argparse.Namespace) -> int:
    topics = [_matching(_topic(*module), args.wanted) for module in catalogue.modules().items()]
    topics = [topic for topic in topics if topic.entries]
    if not topics:
        words = " ".join(args.wanted)
        message = f"Nothing in the library mentions `{words}`{catalogue.import_hint(words) or '.'}"
        print(printable(message), file=sys.stderr)
        return 1
    print("\n".join(_page(topics) if args.markdown else _listing(topics)).rstrip())
    return 0


def _matching(topic: Topic, words: Sequence[str]) -> Topic:
    def matches(entry: Entry) -> bool:
        text = f"{topic.module} {entry.name} {entry.about} {entry.statement}".casefold()
        return all(word.casefold() in text for word in words)

    return replace(topic, entries=tuple(filter(matches, topic.entries)))


def _topic(module: str, path: Path) -> Topic:
    text = path.read_text(encoding="utf-8")
    tree, lines = ast.parse(text), text.split("\n")
    entries = []
    for node, following in pairwise([*tree.body, None]):
        match node, following:
            case ast.FunctionDef() as function, _:
                entries.append(_function(function, lines))
            case ast.Assign([ast.Name(name)], ast.Call()), ast.Expr(ast.Constant(str(about))):
                entries.append(Entry(name, "game", about, name))
    public = tuple(entry for entry in entries if not entry.name.startswith("_"))
    return Topic(module, ast.get_docstring(tree) or "", public)


def _function(node: ast.FunctionDef, lines: list[str]) -> Entry:
    mark = ast.unparse(node.decorator_list[0]) if node.decorator_list else ""
    kind = {"claim": "lemma", "argument": "argument"}.get(mark.partition("(")[0], "definition")
    about = ast.get_docstring(node) or ""
    body = node.body[1:] if about else node.body
    heading = f"{node.name}({ast.unparse(node.args)})"
    if kind == "definition":
        heading += f" -> {ast.unparse(node.returns)}" if node.returns else ""
        stated = [part for part in body if _called(part) != "decreases"]
    else:
        ends = [i + 1 for i, part in enumerate(body) if _called(part) in ("given", "show")]
        stated = body[: max(ends, default=0)]
    source = [line for part in stated for line in lines[part.lineno - 1 : part.end_lineno]]
    return Entry(node.name, kind, about, "\n".join([heading, *source]))


def _called(node: ast.stmt) -> str | None:
    match node:
        case ast.Expr(ast.Call(ast.Name(name))):
            return name
    return None


def _described(entry: Entry) -> str:
    label = "" if entry.kind == "lemma" else f"{entry.kind.capitalize()}. "
    comment = textwrap.wrap(f"{label}{' '.join(entry.about.split())}", 96)
    return "\n".join([*(f"# {line}" for line in comment), entry.statement])


def _listing(topics: Sequence[Topic]) -> Iterator[str]:
    for topic in topics:
        yield f"{topic.module}: {topic.about}\n"
        yield from (textwrap.indent(_described(entry), "  ") + "\n" for entry in topic.entries)


def _page(topics: Sequence[Topic]) -> Iterator[str]:
    yield _PAGE_TOP
    yield "| Module | Holds |\n|---|---|"
    for topic in topics:
        name, summary = topic.module.rpartition(".")[2], topic.about.partition("\n")[0]
        cell = summary.replace("|", "\\|")
        yield f"| [`{name}`](#{topic.module.replace('.', '')}) | {cell} |"
    for topic in topics:
        yield f"\n## {topic.module}\n\n{topic.about}\n\n```text"
        yield "\n\n".join(map(_described, topic.entries))
        yield "```"
