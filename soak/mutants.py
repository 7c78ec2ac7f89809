"""Small faults, planted in the functions of a module."""

import ast
from dataclasses import dataclass

# fmt: off
_OPERATORS = {
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is, ast.In: ast.NotIn, ast.NotIn: ast.In,
    ast.Add: ast.Sub, ast.Sub: ast.Add,
}
_PAIRS = [
    ("and_", "or_"), ("le", "lt"), ("least", "greatest"), ("add", "sub"), ("ZERO", "ONE"),
    ("TRUE", "FALSE"), ("all", "any"), ("_all", "_any"), ("min", "max"), ("then", "otherwise"),
]
# fmt: on
_NAMES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


@dataclass(frozen=True)
class Mutant:
    node: ast.AST
    replacement: ast.AST

    def __str__(self):
        before, after = (ast.unparse(node)[:110] for node in (self.node, self.replacement))
        return f"{before}  ->  {after}"

    def planted(self, tree):
        """Change `tree`, which holds `node`, for good."""
        mutant = self

        class Plant(ast.NodeTransformer):
            def visit(self, node):
                if node is mutant.node:
                    return ast.copy_location(mutant.replacement, node)
                return self.generic_visit(node)

        return ast.fix_missing_locations(Plant().visit(tree))


def mutants(tree):
    return [Mutant(node, new) for node in _nodes(tree, False) for new in _replacements(node)] + [
        Mutant(node.test, ast.Constant(value))
        for node in _nodes(tree, False)
        if isinstance(node, ast.If | ast.IfExp)
        for value in (True, False)
    ]


def _nodes(node, in_function):
    """What runs when a function is called, but for messages and hints, which decide nothing."""
    if isinstance(node, ast.Raise | ast.arguments) or _callee(node) == "hint":
        return
    if in_function:
        yield node
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "decorator_list", "pattern"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    entered = isinstance(node, ast.FunctionDef | ast.Lambda)
                    yield from _nodes(child, in_function or entered)


def _callee(node):
    function = getattr(node, "func", None)
    return getattr(function, "attr", None) or getattr(function, "id", None)


def _without_each(items):
    return [items[:i] + items[i + 1 :] for i in range(len(items))]


def _replacements(node):
    match node:
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int()):
            yield ast.Constant(node.value + 1)
        case ast.Compare(ops=[first, *rest]):
            yield ast.Compare(node.left, [_OPERATORS[type(first)](), *rest], node.comparators)
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            yield ast.BinOp(node.left, _OPERATORS[type(node.op)](), node.right)
        case ast.BoolOp():
            for kept in _without_each(node.values):
                yield ast.BoolOp(node.op, kept) if kept[1:] else kept[0]
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            yield node.operand
        case ast.Name(ctx=ast.Load()) if node.id in ("ZERO", "ONE", "all", "any", "_all", "_any"):
            yield ast.Name(_NAMES[node.id], node.ctx)
        case ast.Name(id="le" | "lt" | "min" | "max", ctx=ast.Load()):
            yield ast.Name(_NAMES[node.id], node.ctx)
        case ast.Attribute(ctx=ast.Load()) if node.attr in _NAMES:
            yield ast.Attribute(node.value, _NAMES[node.attr], node.ctx)
        case ast.Call() if _callee(node) in ("implies", "not_"):
            yield node.args[-1]
        case ast.Call(args=[_, _, *_]) if _callee(node) in ("and_", "or_"):
            yield from (ast.Call(node.func, kept, []) for kept in _without_each(node.args))
        case ast.Call(args=[ast.List() as parts]) if _callee(node) == "conjunction":
            for kept in _without_each(parts.elts):
                yield ast.Call(node.func, [ast.List(kept, parts.ctx)], [])
        case ast.Expr(value=ast.Call()) | ast.AugAssign():
            yield ast.Pass()
