"""A typed tree as source text again, with text in place of its variables."""

import keyword
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from verify.language import walk
from verify.language.build import is_unbounded
from verify.language.operations import OPERATIONS
from verify.language.tree import (
    Bind,
    Call,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Field,
    Filter,
    Function,
    IfElse,
    Let,
    Pattern,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import REAL, element_of
from verify.search.drafts import NoProof, grouped, identifiers
from verify.search.names import Names

# The text for each free variable, and for any other node that is to be replaced.
Texts: TypeAlias = Mapping[Expr, str]

_LONGEST = 4_000  # characters: a name that is used twice doubles the text of its value


def printed(node: Expr, texts: Texts, names: Names) -> str:
    """The text can stand as an operand anywhere."""
    text = f"({texts[node]})" if node in texts else f"({_bare(node, texts, names)})"
    if len(text) > _LONGEST:
        raise NoProof
    return text


def is_abbreviation(function: Function) -> bool:
    """Whether it hides the solving of a game, and so is printed as its body."""
    if function.game or not function.params or walk.is_recursive(function):
        return False
    return any(f.game and walk.is_recursive(f) for f in walk.functions(function.body))


def bound(pattern: Pattern, text: str, texts: Texts) -> Texts:
    """`texts` after the assignment `pattern = text`."""
    if isinstance(pattern, Var):
        return {**texts, pattern: text}
    for i, part in enumerate(pattern):
        texts = bound(part, f"({text})[{i}]", texts)
    return texts


def heads(clauses: Sequence[Clause], texts: Texts, names: Names) -> tuple[list[str], Texts]:
    """Each clause as `for ... in ...` or `if ...`, and the texts inside them."""
    found = []
    for clause in clauses:
        if isinstance(clause, Filter):
            found.append(f"if {printed(clause.condition, texts, names)}")
        elif isinstance(clause, Bind):
            texts = bound(clause.pattern, printed(clause.value, texts, names), texts)
        else:
            items = printed(clause.items, texts, names)
            target, texts = _target(clause.pattern, texts, names)
            found.append(f"for {target} in {items}")
    return found, texts


def _target(pattern: Pattern, texts: Texts, names: Names) -> tuple[str, Texts]:
    if isinstance(pattern, Var):
        name = names.local(pattern.name.strip("_") or "x", identifiers(" ".join(texts.values())))
        return name, {**texts, pattern: name}
    parts = []
    for part in pattern:
        text, texts = _target(part, texts, names)
        parts.append(text)
    return f"({', '.join(parts)},)", texts


def _bare(node: Expr, texts: Texts, names: Names) -> str:
    def show(part: Expr | None) -> str:
        return printed(part, texts, names) if part else ""

    match node:
        case Const(value=value):
            return str(value)
        case Display(items=items):
            return grouped([show(item) for item in items], node.type)
        case Field():
            return f"{show(node.of)}[{node.index}]"
        case Slice():
            return f"{show(node.of)}[{show(node.start)}:{show(node.stop)}:{show(node.step)}]"
        case IfElse():
            return f"{show(node.then)} if {show(node.condition)} else {show(node.otherwise)}"
        case Let():
            return printed(node.body, bound(node.pattern, show(node.value), texts), names)
        case Comprehension():
            loops, inner = heads(node.clauses, texts, names)
            return f"[{printed(node.element, inner, names)} {' '.join(loops)}]"
        case Quantifier():
            loops, inner = heads(node.clauses, texts, names)
            word = names.builtin("all" if node.universal else "any")
            return f"{word}({printed(node.body, inner, names)} {' '.join(loops)})"
        case Call(function=function) if function.body and is_abbreviation(function):
            inner = {**texts, **dict(zip(function.params, map(show, node.args), strict=True))}
            return printed(function.body, inner, names)
        case Call(function=function):
            arguments = f"({', '.join(map(show, node.args))})"
            return names.of(function) + ("" if names.is_constant(function) else arguments)
        case Prim():
            return _operation(node, [show(arg) for arg in node.args], names)
    raise NoProof


def _operation(node: Prim, args: list[str], names: Names) -> str:
    spelling = OPERATIONS[node.op].spelling
    if spelling and (keyword.iskeyword(spelling) or not spelling.isidentifier()):
        return f" {spelling} ".join(args)
    if is_unbounded(node):
        return names.builtin("reals" if element_of(node.type) == REAL else "integers")
    match node.op:
        case "neg" | "not" | "real":
            return {"neg": "-", "not": "not ", "real": ""}[node.op] + args[0]
        case "rpow":  # whole numbers are printed as ints, which have no negative powers
            return f"({args[0]} / 1) ** {args[1]}"
        case "index":
            return f"{args[0]}[{args[1]}]"
        case "range" if args[2] == "(1)":
            args = args[args[0] == "(0)" : 2]
        case "min" | "max" if args[1:]:
            args = [args[0], f"default={args[1]}"]
    if spelling is None:
        raise NoProof
    text = f"{names.builtin(spelling)}({', '.join(args)})"
    lazy = node.op in ("range", "enumerate", "zip", "reversed")
    return f"list({text})" if lazy and getattr(node.type, "kind", "") == "list" else text
