"""Small changes to a claim and its proof, of the kinds that an author makes by mistake."""

import ast
from dataclasses import replace

# fmt: off
_OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.Eq], ast.Gt: [ast.GtE, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE], ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq], ast.In: [ast.NotIn],
    ast.NotIn: [ast.In], ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv], ast.BitXor: [ast.BitOr], ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitXor], ast.LShift: [ast.RShift], ast.And: [ast.Or], ast.Or: [ast.And],
}
_WORDS = {
    "all": ["any"], "any": ["all"], "min": ["max"], "max": ["min"], "a": ["b"], "b": ["a"],
    "winning": ["losing", "drawn"], "losing": ["winning", "drawn"], "drawn": ["losing"],
}
# Each would prove anything if the kernel lost one side condition.
_CHEATS = [
    "cheat = pick(z for z in range(0))",
    "cheat = pick(z for z in integers if z < z)",
    "for cheat in range(0):\n    assert False",
    "if 1 < 0:\n    assert False",
    "cheat = 1 // 0",
    "cheat = max(range(0))",
    "zero_is_zero(1)",
    "is_zero(1)",
    "assert endless(0) == endless(0) + 1",
    "assert False",
]
# fmt: on
CHEATING = """
def endless(z: int) -> int:
    return endless(z) + 1
@claim
def zero_is_zero(z: int):
    given(z == 0)
    show(z == 0)
@argument
def is_zero(z: int):
    given(z == 0)
    assert z == 0
"""


def _change(node, random):
    """Change one node in place; say whether it is of a kind that can be."""
    match node:
        case ast.Constant(value=bool()):
            node.value = not node.value
        case ast.Constant(value=int()):
            node.value += random.choice([1, -1]) if node.value else 1
        case ast.Compare():
            i = random.randrange(len(node.ops))
            node.ops[i] = random.choice(_OPERATORS[type(node.ops[i])])()
        case ast.BinOp() | ast.BoolOp() if type(node.op) in _OPERATORS:
            node.op = random.choice(_OPERATORS[type(node.op)])()
        case ast.Name(ctx=ast.Load()) if node.id in _WORDS:
            node.id = random.choice(_WORDS[node.id])
        case ast.Attribute() if node.attr in _WORDS:
            node.attr = random.choice(_WORDS[node.attr])
        case _:
            return False
    return True


def _edited(text, random):
    """`text` with one change; and the expression around the change, before and after."""
    tree = ast.parse(text)
    pairs = [(child, node) for node in ast.walk(tree) for child in ast.iter_child_nodes(node)]
    random.shuffle(pairs)
    for node, parent in pairs:
        around = parent if isinstance(parent, ast.expr) else node
        before = ast.unparse(around)
        if _change(node, random):
            return ast.unparse(tree), before, ast.unparse(around)
    return text, text, text


def misstated(sample, random, in_rules):
    """The statement changed; as a rule the proof is changed to match."""
    if random.random() < in_rules:
        return replace(sample, rules=_edited(sample.rules, random)[0])
    field = "given" if sample.given and random.random() < 0.35 else "show"
    parts = list(getattr(sample, field))
    i = random.randrange(len(parts))
    if field == "given" and random.random() < 0.2:
        return replace(sample, given=(*parts[:i], *parts[i + 1 :]))
    parts[i], before, after = _edited(parts[i], random)
    proof = sample.proof
    if random.random() < 0.8:
        # A proof by induction says of `q` what the claim says of `n`.
        for old, new in [(before, after), (_of_q(before), _of_q(after))]:
            proof = proof.replace(old, new)
    return replace(sample, **{field: tuple(parts)}, proof=proof)


def _of_q(text):
    return text.replace("(n)", "(q)").replace("n %", "q %")


def _blocks(tree):
    fields = (getattr(node, name, None) for node in ast.walk(tree) for name in ("body", "orelse"))
    return [block for block in fields if isinstance(block, list) and block]


def _step_dropped(sample, random):
    tree = ast.parse(sample.proof or "pass")
    block = random.choice(_blocks(tree))
    block[random.randrange(len(block))] = ast.Pass()
    return ast.unparse(tree)


def _guard_dropped(sample, random):
    tree = ast.parse(sample.proof)
    for node in ast.walk(tree):
        if isinstance(node, ast.If):
            node.test = ast.Constant(True)
    return ast.unparse(tree)


def _bound_moved(sample, random):
    return _edited(sample.proof, random)[0]


def _measure_changed(sample, random):
    """Also an induction that stands still, or that runs on below 0."""
    numbers = [name for name, type_ in sample.types.items() if type_ == "int"]
    n, change = random.choice(numbers or ["0"]), random.choice(["", " - 1", " + 1"])
    args = ", ".join(name + change * (name == n) for name in sample.types)
    calls = [] if "main(" in sample.proof and random.random() < 0.5 else [f"main({args})"]
    rest = [line for line in sample.proof.splitlines() if not line.startswith("decreases(")]
    measure = random.choice([n, f"-{n}", f"abs({n})", "0"])
    return "\n".join([f"decreases({measure})", *calls, *rest])


def _cheating(sample, random):
    lines = sample.proof.splitlines()
    start = int(sample.proof.startswith("decreases("))
    return "\n".join([*lines[:start], random.choice(_CHEATS), *lines[start:]])


def misargued(sample, random):
    """The proof changed, about half the time."""
    written = [_step_dropped, _guard_dropped, _bound_moved, _bound_moved] * bool(sample.proof)
    change = random.choice([_measure_changed, _cheating, *written, *[None] * 6])
    return replace(sample, proof=change(sample, random)) if change else sample
