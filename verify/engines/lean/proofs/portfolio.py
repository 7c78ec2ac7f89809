"""Which of the tactics in `Tactics.lean` are worth trying, from what a claim mentions."""

from verify.language import walk
from verify.language.tree import Const, Prim


def portfolio(*roots: object, routine: bool = False) -> str:
    """A `routine` fact is one that can be done without, so little is spent on it."""
    functions = walk.functions(*roots)
    nodes = list(walk.nodes(*roots, *((f.given, f.body) for f in functions)))
    operations = [node for node in nodes if isinstance(node, Prim)]
    ops = {node.op for node in operations}
    multiplies = bool(ops & {"pow", "isqrt"}) or any(
        node.op in ("mul", "floordiv", "mod") and not any(isinstance(a, Const) for a in node.args)
        for node in operations
    )
    tactics = {
        "by_values": not routine and any(f.game and f.name == "grundy" for f in functions),
        "by_predicates": True,
        "by_halves": not routine and bool(ops & {"xor", "bitand", "bitor"}),
        "by_normal_form": True,
        "by_positions": not routine and any(f.game and walk.is_recursive(f) for f in functions),
        "by_instances": not routine,
        "by_products": not routine and multiplies,
        "by_residues": not routine and multiplies and "mod" in ops,
        "by_everything": not routine,
    }
    return f"portfolio [{', '.join(name for name, wanted in tactics.items() if wanted)}]"
