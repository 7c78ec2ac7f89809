"""The places inside an expression where something is used, and the steps that lead there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from verify.language import walk
from verify.language.tree import Comprehension, Expr, IfElse, Let, Prim, Quantifier
from verify.search.drafts import Lines, all_of, block, when
from verify.search.names import Names
from verify.search.printing import Texts, bound, heads, printed


@dataclass(frozen=True)
class Site:
    node: Expr
    texts: Texts  # for the variables that are in scope there
    path: tuple[str, ...]  # the `for` and `if` clauses on the way

    @property
    def in_loop(self) -> bool:
        return any(head.startswith("for ") for head in self.path)


def sites(
    node: Expr,
    wanted: Callable[[Expr], bool],
    texts: Texts,
    names: Names,
    path: tuple[str, ...] = (),
) -> Iterator[Site]:
    def inside(part: Expr, *more: str, known: Texts = texts) -> Iterator[Site]:
        return sites(part, wanted, known, names, (*path, *more))

    if not any(isinstance(part, Expr) and wanted(part) for part in walk.nodes(node)):
        return
    if wanted(node):
        yield Site(node, texts, path)
    match node:
        case IfElse():
            test = printed(node.condition, texts, names)
            yield from inside(node.condition)
            yield from inside(node.then, f"if {test}")
            yield from inside(node.otherwise, f"if not {test}")
        case Prim(op="and" | "or"):
            guards: list[str] = []
            for part in node.args:
                yield from inside(part, *guards)
                if not any(isinstance(n, Expr) and wanted(n) for n in walk.nodes(part)):
                    guards.append(f"if {'not ' * (node.op == 'or')}{printed(part, texts, names)}")
        case Let():
            yield from inside(node.value)
            value = printed(node.value, texts, names)
            yield from inside(node.body, known=bound(node.pattern, value, texts))
        case Comprehension() | Quantifier():
            for i, clause in enumerate(node.clauses):
                loops, inner = heads(node.clauses[:i], texts, names)
                yield from inside(walk.children(clause)[0], *loops, known=inner)  # type: ignore[arg-type]
            loops, inner = heads(node.clauses, texts, names)
            yield from inside(walk.children(node)[0], *loops, known=inner)
        case _:
            for part in walk.children(node):
                yield from inside(part)


def along(path: Sequence[str], steps: Lines, fact: str) -> Lines:
    """`steps` inside the clauses of `path`. What they show, `fact`, outlives the loops."""
    for i, head in reversed(list(enumerate(path))):
        if head.startswith("if "):
            steps = when(all_of([head[3:]]), steps)
        else:
            steps = block(head, [*steps, f"assert {_throughout(path[i + 1 :], fact)}"])
    return steps


def _throughout(path: Sequence[str], fact: str) -> str:
    if not path:
        return fact
    if path[0].startswith("if "):
        return f"not ({path[0][3:]}) or ({_throughout(path[1:], fact)})"
    return f"all({fact} {' '.join(path)})"
