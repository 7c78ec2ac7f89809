"""Mechanical rewordings of a claim, none of which changes what it says."""

import ast
import copy
from dataclasses import dataclass, replace

MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
MIRRORED |= {ast.Eq: ast.Eq, ast.NotEq: ast.NotEq}
NOT_NUMBERS = ("losing", "winning", "drawn", "winning_moves")


@dataclass(frozen=True)
class Statement:
    params: str
    given: list[str]
    show: list[str]
    names: tuple[str, ...] = ()

    def source(self, name):
        given = [f"given({', '.join(self.given)})"] if self.given else []
        lines = [*given, *self.names, f"show({', '.join(self.show)})"]
        return "\n    ".join([f"@claim\ndef {name}({self.params}):", *lines]) + "\n"

    @property
    def first(self):
        return ast.parse(self.show[0], mode="eval").body

    def showing(self, first, **changes):
        return replace(self, show=[first, *self.show[1:]], **changes)


def read(text):
    """The definitions of a file of claims, and the statement of each claim."""
    tree, statements = ast.parse(text), {}
    for node in [node for node in tree.body if getattr(node, "decorator_list", None)]:
        tree.body.remove(node)
        said = {line.value.func.id: [*map(ast.unparse, line.value.args)] for line in node.body}
        statements[node.name] = Statement(ast.unparse(node.args), said["given"], said["show"])
    return ast.unparse(tree), statements


def _comparison(node):
    return isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in MIRRORED


def sides_swapped(statement, _):
    if _comparison(node := statement.first):
        swapped = ast.Compare(node.comparators[0], [MIRRORED[type(node.ops[0])]()], [node.left])
        return statement.showing(ast.unparse(swapped))
    return None


def term_moved(statement, _):
    node = statement.first
    called = ast.unparse(getattr(getattr(node, "left", node), "func", ast.Name("")))
    if not _comparison(node) or called.endswith(NOT_NUMBERS):
        return None
    gap = ast.BinOp(node.left, ast.Sub(), node.comparators[0])
    return statement.showing(ast.unparse(ast.Compare(gap, node.ops, [ast.Constant(0)])))


def subterm_named(statement, _):
    """The last operand, or argument, of the statement gets a name."""
    node = copy.deepcopy(statement.first)
    holder = node.operand if isinstance(node, ast.UnaryOp) else node
    parts = holder.comparators if isinstance(holder, ast.Compare) else holder.args
    if isinstance(parts[-1], ast.GeneratorExp):
        return statement.showing("named", names=(f"named = {ast.unparse(node)}",))
    value, parts[-1] = ast.unparse(parts[-1]), ast.Name("named")
    return statement.showing(ast.unparse(node), names=(f"named = {value}",))


def given_as_or(statement, _):
    *kept, last = statement.given
    both = " and ".join(f"({part})" for part in statement.show)
    return replace(statement, given=kept, show=[f"not ({last}) or ({both})"])


def true_conjunct(statement, _):
    return replace(statement, show=[*statement.show, statement.given[0]])


def joined(statement, other):
    """With the next claim of the corpus, whose parameters are renamed."""
    tree = ast.parse(
        f"def f({other.params}): ({', '.join(other.given)},), ({', '.join(other.show)},)"
    )
    names = {arg.arg for arg in tree.body[0].args.args}
    for node in ast.walk(tree):
        for field in ("id", "arg"):
            if getattr(node, field, None) in names:
                setattr(node, field, f"other_{getattr(node, field)}")
    given, show = ([*map(ast.unparse, part.elts)] for part in tree.body[0].body[0].value.elts)
    params = f"{statement.params}, {ast.unparse(tree.body[0].args)}"
    return Statement(params, statement.given + given, statement.show + show)


REWORDINGS = (sides_swapped, term_moved, subterm_named, given_as_or, true_conjunct, joined)


def reworded(text):
    """The definitions of a file, and each rewording of each claim by a name of its own."""
    definitions, statements = read(text)
    others = [*statements.values()][1:] + [*statements.values()][:1]
    found = {
        f"{name}_{reword.__name__}": new
        for (name, statement), other in zip(statements.items(), others, strict=True)
        for reword in REWORDINGS
        if (new := reword(statement, other))
    }
    return definitions, {name: statement.source(name) for name, statement in found.items()}
