"""Goals and premises as text: the author's own, with arguments in place of a lemma's parameters."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from verify.language import build, walk
from verify.language.obligations import Fact, Premise, Split
from verify.language.operations import OPERATIONS
from verify.language.tree import (
    TRUE,
    Bind,
    Call,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Field,
    Filter,
    For,
    IfElse,
    Let,
    Pattern,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import REAL, ListType, element_of
from verify.language.values import brief_value

Texts: TypeAlias = Mapping[Var, str]  # what is written in place of some variables


def written(expr: Expr, texts: Texts) -> str:
    text = _text(expr, texts)
    if not (tree := _parsed(text)):
        return text
    text = ast.unparse(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.GeneratorExp):  # as a sole argument, it gets brackets twice
            text = text.replace(f"({ast.unparse(node)})", ast.unparse(node))
    return text


def arguments(expr: Expr, texts: Texts) -> Texts | None:
    """If `build.at` has made `expr`, the texts that hold in its body."""
    match expr:
        case Let(pattern=tuple() as params, value=Display() as given) if not given.span.text:
            pairs = zip(params, given.items, strict=True)
            return {**texts, **{p: written(a, texts) for p, a in pairs if isinstance(p, Var)}}
    return None


def known(premises: Sequence[Premise], texts: Texts) -> Iterator[str]:
    for premise in premises:
        match premise:
            case Fact(holds=fact) | Filter(condition=fact):
                yield from _facts(fact, texts)
            case For(pattern=pattern, items=items) if not build.is_unbounded(items):
                yield f"{_target(pattern)} in {written(items, texts)}"
            case Bind(pattern=tuple() as names, value=Display(items=values)):
                yield from known(list(map(Bind, names, values)), texts)
            case Bind(pattern=pattern, value=value) if pattern not in texts:
                name, text = _target(pattern), written(value, texts)
                yield from [] if name in ("_", text) else [f"{name} = {text}"]
            case Split(condition=test):
                opposite = build.test("not", test)
                for condition, inner in (test, premise.then), (opposite, premise.otherwise):
                    head = f"if {written(condition, texts)}: "
                    yield from (head + fact for fact in known(inner, texts))


def _facts(fact: Expr, texts: Texts) -> Iterator[str]:
    for part in build.conjuncts(fact):
        if isinstance(part, Let) and (inner := arguments(part, texts)) is not None:
            yield from _facts(part.body, inner)
        elif not (isinstance(part, Quantifier) and part.universal and part.body is TRUE):
            yield written(part, texts)


def _text(expr: Expr, texts: Texts) -> str:
    if isinstance(expr, Var):
        return texts.get(expr, expr.name)
    if isinstance(expr, Let) and (inner := arguments(expr, texts)) is not None:
        return _text(expr.body, inner)
    if not expr.span.source.generated and (tree := _parsed(expr.span.text)):
        free = [var for var in walk.free_variables(expr) if var in texts]
        return _substituted(tree, {var.name: texts[var] for var in free})
    return _composed(expr, texts)


def _parsed(text: str) -> ast.expr | None:
    try:
        return ast.parse(f"({text}\n)", mode="eval").body if text else None
    except (SyntaxError, RecursionError):
        return None


def _substituted(tree: ast.expr, texts: Mapping[str, str]) -> str:
    """A loop's variable is renamed if an argument has a variable of the same name."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    values = [value for text in texts.values() if (value := _parsed(text))]
    taken = {node.id for value in values for node in ast.walk(value) if isinstance(node, ast.Name)}
    looped = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    for node in names:
        if node.id in looped:
            node.id += "_" if node.id in taken else ""
        elif node.id in texts:
            node.id = f"({texts[node.id]})"
    return ast.unparse(tree)


def _composed(expr: Expr, texts: Texts) -> str:
    """For what the author did not write, such as the fact that a loop leaves behind."""

    def part(inner: Expr | None) -> str:
        return f"({_text(inner, texts)})" if inner else ""

    match expr:
        case Const(value=value):
            return brief_value(value, expr.type)
        case Display(items=items):
            inside = "".join(f"{part(item)}, " for item in items)
            return f"[{inside}]" if isinstance(expr.type, ListType) else f"({inside})"
        case Field():
            return f"{part(expr.of)}[{expr.index}]"
        case Slice():
            return f"{part(expr.of)}[{part(expr.start)}:{part(expr.stop)}:{part(expr.step)}]"
        case IfElse():
            return f"{part(expr.then)} if {part(expr.condition)} else {part(expr.otherwise)}"
        case Let():
            return _text(expr.body, _with(expr.pattern, part(expr.value), texts))
        case Comprehension():
            return f"[{_loop(expr.clauses, expr.element, texts)}]"
        case Quantifier():
            return f"{'all' if expr.universal else 'any'}({_loop(expr.clauses, expr.body, texts)})"
        case Call(function=function):
            name = f"{function.game.name}.{function.name}" if function.game else function.name
            return f"{name}({', '.join(map(part, expr.args))})" if expr.args else name
        case Prim(op="every"):
            return "reals" if element_of(expr.type) == REAL else "integers"
        case Prim(op="not" | "neg" | "real" | "holds", args=(operand,)):
            return {"not": "not ", "neg": "-"}.get(expr.op, "") + part(operand)
        case Prim(op="index", args=(items, place)):
            return f"{part(items)}[{part(place)}]"
        case Prim(op=op, args=args):
            spelling = "**" if op == "rpow" else OPERATIONS[op].spelling or op
            if spelling in ("and", "or", "in") or not spelling.isidentifier():
                return f" {spelling} ".join(map(part, args))
            return f"{spelling}({', '.join(map(part, args))})"
    raise TypeError(expr)


def _loop(clauses: Sequence[Clause], element: Expr, texts: Texts) -> str:
    heads = []
    for clause in clauses:
        subject = f"({_text(build.subject(clause), texts)})"
        if isinstance(clause, Bind):
            texts = _with(clause.pattern, subject, texts)
        else:
            loops = isinstance(clause, For) and f"for {_target(clause.pattern)} in"
            heads.append(f"{loops or 'if'} {subject}")
    return " ".join([f"({_text(element, texts)})", *heads])


def _with(pattern: Pattern, text: str, texts: Texts) -> Texts:
    if isinstance(pattern, Var):
        return {**texts, pattern: text}
    for i, part in enumerate(pattern):
        texts = _with(part, f"{text}[{i}]", texts)
    return texts


def _target(pattern: Pattern) -> str:
    return pattern.name if isinstance(pattern, Var) else f"({', '.join(map(_target, pattern))})"
