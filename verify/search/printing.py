"""Typed expressions and steps as source text, which the loader then reads like any other."""

import ast
import keyword
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from verify.language import walk
from verify.language.build import is_unbounded
from verify.language.claims import Assert, Cases, Each, Name, Pick, Step, Use, Witness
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
from verify.search.steps import Written

Texts: TypeAlias = Mapping[Expr, str]  # for each variable in scope

_LONGEST = 4_000  # characters: a name that is used twice doubles the text of its value


def printed(node: Expr, texts: Texts, names: Names) -> str:
    """The text can stand as an operand anywhere."""
    text = f"({texts[node]})" if node in texts else f"({_bare(node, texts, names)})"
    if len(text) > _LONGEST:
        raise NoProof
    return text


def tidy(source: str) -> str:
    """Without the brackets that are not needed."""
    tree = ast.parse(source)
    for call in reversed([node for node in ast.walk(tree) if isinstance(node, ast.Call)]):
        if len(call.args) == 1 and isinstance(call.args[0], ast.GeneratorExp) and not call.keywords:
            call.args = [ast.Name(ast.unparse(call.args[0])[1:-1])]
    return ast.unparse(tree).replace("'", '"')


def block(head: str, body: Iterable[str]) -> list[str]:
    return [f"{head}:", *(f"    {line}" for line in list(body) or ["pass"])]


def lines(steps: Sequence[Step], texts: dict[Expr, str], names: Names) -> Iterator[str]:
    """`texts` gains the variables that the steps bind."""

    def show(*parts: Expr) -> str:
        return ", ".join(printed(part, texts, names) for part in parts)

    for step in steps:
        match step:
            case Assert(links=links):
                label = f", {step.label!r}" if step.label else ""
                yield from (f"assert {show(link)}{label}" for link in links)
            case Use():
                games = walk.games(step.instance.given)[:1] if step.instance else []
                args = [*map(names.of, games), *map(show, step.args)]
                yield f"{names.of_claim(step.claim)}({', '.join(args)})"
            case Written():
                yield from step.text.format(*map(show, step.args)).split("\n")
            case Witness():
                yield f"{names.builtin('witness')}({show(*step.values)})"
            case Name() | Pick():
                if isinstance(step, Pick):
                    loops, inner = heads(step.clauses, texts, names)
                    chosen = f"{printed(step.element, inner, names)} {' '.join(loops)}"
                value = show(step.value) if isinstance(step, Name) else None
                target, named = _target(step.pattern, texts, names)
                texts.update(named)
                yield f"{target} = {value or names.builtin('pick') + f'({chosen})'}"
            case Each():
                target, named = _target(step.pattern, texts, names)
                body = lines(step.body, dict(named), names)
                yield from block(f"for {target} in {show(step.items)}", body)
            case Cases():
                first, second = dict(texts), dict(texts)
                yield from block(f"if {show(step.condition)}", lines(step.then, first, names))
                if step.otherwise:
                    yield from block("else", lines(step.otherwise, second, names))
                shared = set(first.values()) & set(second.values())
                texts.update({var: text for var, text in first.items() if text in shared})
            case _:
                raise NoProof


def _bound(pattern: Pattern, text: str, texts: Texts) -> Texts:
    """`texts` after the assignment `pattern = text`."""
    if isinstance(pattern, Var):
        return {**texts, pattern: text}
    for i, part in enumerate(pattern):
        texts = _bound(part, f"({text})[{i}]", texts)
    return texts


def heads(clauses: Sequence[Clause], texts: Texts, names: Names) -> tuple[list[str], Texts]:
    """Each clause as `for ... in ...` or `if ...`, and the texts inside them."""
    found = []
    for clause in clauses:
        if isinstance(clause, Filter):
            found.append(f"if {printed(clause.condition, texts, names)}")
        elif isinstance(clause, Bind):
            texts = _bound(clause.pattern, printed(clause.value, texts, names), texts)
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
            return printed(node.body, _bound(node.pattern, show(node.value), texts), names)
        case Comprehension():
            loops, inner = heads(node.clauses, texts, names)
            return f"[{printed(node.element, inner, names)} {' '.join(loops)}]"
        case Quantifier():
            loops, inner = heads(node.clauses, texts, names)
            word = names.builtin("all" if node.universal else "any")
            return f"{word}({printed(node.body, inner, names)} {' '.join(loops)})"
        case Call(function=function):
            arguments = f"({', '.join(map(show, node.args))})"
            return names.of(function) + ("" if names.is_constant(function) else arguments)
        case Prim(op="not", args=(Prim(op="in", args=(sought, among)),)):
            return f"{show(sought)} not in {show(among)}"
        case Prim(op="sum", args=(Comprehension() as addends,)):
            return f"{names.builtin('sum')}({show(addends)[2:-2]})"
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
        case "holds":  # only a proof's own premises may say this, and they are read again
            return args[0]
        case "neg" | "not" | "real":
            return {"neg": "-", "not": "not ", "real": ""}[node.op] + args[0]
        case "rpow":  # whole numbers are printed as ints, which have no negative powers
            return f"({args[0]} / 1) ** {args[1]}"
        case "distinct":
            return f"distinct({args[0]})"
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
