"""A `def` marked `@claim` to a typed claim."""

import ast
import re
from dataclasses import replace
from unicodedata import normalize

from verify.language import build
from verify.language.checking import options, proofs
from verify.language.checking.coercion import as_sequence, coerce, is_data
from verify.language.checking.definitions import take_measure, without_docstring
from verify.language.checking.expressions import iterable, plain_constant
from verify.language.checking.operators import listed
from verify.language.checking.preamble import take_preamble, with_names
from verify.language.checking.scope import ClaimName, Scope, arguments_of, is_none, suggest
from verify.language.claims import Claim, Name, Quote, Table
from verify.language.source import SourceError
from verify.language.tree import Expr, Var
from verify.language.types import BOOL, TABLES, ListType, TupleType, kind_of
from verify.language.walk import all_steps

EXPECTATIONS = ("proved", "checked", "cited", "flawed", "refuted")
_OPTIONS = ("check", "source", "expect", "at", "cited", "budget")
_LARGEST_BUDGET = 10**9


def title_of(node: ast.FunctionDef) -> str:
    paragraph = normalize("NFC", ast.get_docstring(node) or node.name).split("\n\n")[0]
    return " ".join(paragraph.encode(errors="replace").decode().split())


def claim(name: ClaimName, node: ast.FunctionDef, module: Scope) -> Claim:
    for param in name.params:
        if not is_data(param.type) and kind_of(param.type) not in TABLES:
            raise SourceError.at(param.span, "a parameter of a claim cannot be a range")
    scope = module.plus(name.names)
    statements = without_docstring(node)
    written = list(statements)
    said = take_preamble(statements, node, scope)
    signature = ", ".join(scope.span(arg).text for arg in node.args.args)
    lines = [scope.span(line).text for line in written[: len(written) - len(statements)]]
    statement = "\n".join([f"def {node.name}({signature}):", *lines]).replace("\n", "\n    ")
    given = build.conjunction([*name.premises, said.given], said.given.span)
    stated = Claim(
        name.id, node.name, title_of(node), name.span, statement, name.params, given, said.show
    )
    proved = with_proof(stated, statements, said.scope)
    if proved.proof and said.names:
        named = [Name(each.pattern, each.value, span=each.value.span) for each in said.names]
        measure = proved.measure and with_names(said.names, proved.measure)
        proved = replace(proved, proof=(*named, *proved.proof), measure=measure)
    return _with_options(proved, node.decorator_list[0], module)


def with_proof(stated: Claim, statements: list[ast.stmt], scope: Scope) -> Claim:
    measure = take_measure(statements, scope)
    context = proofs.Context(stated.id, stated.show, measure is not None)
    return replace(stated, measure=measure, proof=proofs.steps(statements, scope, context))


def _with_options(stated: Claim, decorator: ast.expr, scope: Scope) -> Claim:
    if not isinstance(decorator, ast.Call):
        return stated
    if decorator.args:
        raise scope.error(decorator, "the options of `@claim` are given by name, as in `check=...`")
    found = arguments_of(decorator, _OPTIONS, 0, scope)
    found = {key: node for key, node in found.items() if not is_none(node)}
    words = {
        key: options.text(found[key], scope, f"`{key}`")
        for key in ("expect", "at", "cited")
        if key in found
    }
    expect = words.get("expect", "cited" if "cited" in words else "proved")
    if expect not in EXPECTATIONS:
        cause = f"`expect` is one of {', '.join(EXPECTATIONS)}{suggest(expect, EXPECTATIONS)}"
        raise scope.error(found["expect"], cause)
    labels = [step.label for step in all_steps(stated.proof) if step.label]
    if "at" in words and words["at"] not in labels:
        cause = f'no step has the label "{words["at"]}"{suggest(words["at"], labels)}'
        raise scope.error(found["at"], cause)
    if "at" in words and expect not in ("flawed", "refuted"):
        raise scope.error(found["at"], '`at` goes with `expect="flawed"` or `expect="refuted"`')
    sources = options.ties(found["source"], scope) if "source" in found else ()
    stated = replace(
        stated,
        sources=sources,
        tied=_tied(sources, stated.params),
        expect=expect,
        at=words.get("at"),
        cited=words.get("cited"),
        budget=_budget(found["budget"], scope) if "budget" in found else 1,
    )
    if "check" not in found:
        return stated
    return replace(stated, check=cases(found["check"], stated.free, scope))


def cases(node: ast.expr, free: tuple[Var, ...], scope: Scope) -> Expr:
    if not free:
        raise scope.error(node, "`check` gives values for parameters, and none is free here")
    if any(kind_of(param.type) in TABLES for param in free):
        raise scope.error(node, "`check` cannot list functions or games; small ones are generated")
    case = free[0].type if len(free) == 1 else TupleType(tuple(param.type for param in free))
    span = scope.span(node)
    items = listed(as_sequence(iterable(node, scope), span, "`check`"))
    return replace(coerce(items, ListType(case), span, "`check`"), span=span)


def tied_parameters(decorator: ast.expr, params: tuple[Var, ...], scope: Scope) -> tuple[Var, ...]:
    keywords = decorator.keywords if isinstance(decorator, ast.Call) else []
    nodes = [each.value for each in keywords if each.arg == "source" and not is_none(each.value)]
    return _tied(options.ties(nodes[0], scope), params) if nodes else ()


def _tied(sources: tuple[Quote | Table, ...], params: tuple[Var, ...]) -> tuple[Var, ...]:
    known, read = [param.name for param in params], set()
    for source in sources:
        names = [source.into] if isinstance(source, Table) else placeholders(source.words)
        for name in names:
            if name not in known:
                cause = f"the claim has no parameter `{name}`{suggest(name, known)}"
                raise SourceError.at(source.span, cause)
            if kind_of(params[known.index(name)].type) in TABLES:
                raise SourceError.at(source.span, "a lesson cannot supply a function or a game")
            read.add(name)
    return tuple(param for param in params if param.name in read)


def placeholders(words: str) -> list[str]:
    return re.findall(r"<<\s*(\w+)\s*>>", words)


def _budget(node: ast.expr, scope: Scope) -> float:
    number = plain_constant(node, iterable(node, scope))
    if number is None or number.type == BOOL:
        raise scope.error(node, "`budget` is a plain number, such as 10")
    if not 0 < number.value <= _LARGEST_BUDGET:
        raise scope.error(node, f"`budget` must be above 0, and at most {_LARGEST_BUDGET:,}")
    return float(number.value)
