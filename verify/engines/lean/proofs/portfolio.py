"""Which of the tactics in `Tactics.lean` are worth trying, from what a claim mentions."""

from verify.language import walk
from verify.language.tree import Const, Prim

CHEAP = "portfolio []"  # for a fact that can be done without


def portfolio(*roots: object) -> str:
    functions = walk.functions(*roots)
    nodes = list(walk.nodes(*roots, *((f.given, f.body) for f in functions)))
    operations = [node for node in nodes if isinstance(node, Prim)]
    ops = {node.op for node in operations}
    multiplies = bool(ops & {"pow", "isqrt"}) or any(
        node.op in ("mul", "floordiv", "mod") and not any(isinstance(a, Const) for a in node.args)
        for node in operations
    )
    tactics = {
        "by_values": any(f.game and f.name == "grundy" for f in functions),
        "by_arithmetic": multiplies,
        "by_predicates": True,
        "by_products": multiplies,
        "by_halves": bool(ops & {"xor", "bitand", "bitor"}),
        "by_normal_form": True,
        "by_positions": any(f.game and walk.is_recursive(f) for f in functions),
        "by_instances": True,
        "by_residues": multiplies and "mod" in ops,
        "by_sums": bool(ops & {"sum", "len"}),
        "by_multiples": multiplies,
        "by_growth": multiplies and any(map(walk.is_recursive, functions)),
        "by_items": True,
        "by_equal_lists": any(map(walk.is_recursive, functions)),
        "by_everything": True,
    }
    return f"portfolio [{', '.join(name for name, wanted in tactics.items() if wanted)}]"
