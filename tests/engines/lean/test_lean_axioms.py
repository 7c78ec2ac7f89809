"""Every axiom of the SMT encoding that is not about real numbers is a theorem in `Axioms.lean`."""

import ast
import re
from pathlib import Path

from verify.engines import smt
from verify.engines.lean import modules

AXIOMS = modules.built_in()["Verify.Axioms"]
ON_REALS = {"sqrt", "rpow", "rational", "floor", "_field_laws"}
# These return their fact, or build it into a term, instead of yielding it.
BY_NAME = {"_divided", "extensionality", "one_difference", "least_missing_from"}


def parsed(name):
    return ast.parse(Path(smt.__file__).with_name(name).read_text(encoding="utf-8"))


def yielded(node):
    """The source of each fact. A call that passes on those of another function is not one."""
    if isinstance(node, ast.FunctionDef) and node.name in ON_REALS:
        return
    if isinstance(node, ast.match_case) and ast.unparse(node.pattern).strip("'") in ON_REALS:
        return
    if isinstance(node, ast.Yield) or (
        isinstance(node, ast.YieldFrom) and isinstance(node.value, ast.GeneratorExp)
    ):
        yield ast.unparse(node.value)
    for child in ast.iter_child_nodes(node):
        yield from yielded(child)


def descriptions():
    """The functions that say "the value such that", and so that there is one."""
    functions = [node for node in parsed("lists.py").body if isinstance(node, ast.FunctionDef)]
    return {function.name for function in functions if "binders.the(" in ast.unparse(function)}


def test_no_axiom_lacks_a_theorem_and_no_theorem_is_stale():
    comments = re.findall(r"/--(.*?)-/\ntheorem", AXIOMS.text, re.DOTALL)
    quoted = {quote for comment in comments for quote in re.findall(r"`(.*?)`", comment)}
    emitted = {
        fact for name in ("arithmetic.py", "list_axioms.py") for fact in yielded(parsed(name))
    }
    assert quoted == emitted | descriptions() | BY_NAME


def test_lean_proves_them_from_its_standard_axioms(lean):
    names = re.findall(r"^theorem (\w+)", AXIOMS.text, re.MULTILINE)
    uses = "".join(f"  have _{name} := @Py.Axioms.{name}\n" for name in names)
    body = ["def every : Prop := True", f"theorem every.proof : every :=\n{uses}  trivial"]
    module = modules.confirming(modules.written("Every", [AXIOMS.name], "", body), "every")
    result = lean.check(modules.built_in() | {"Every": module}, ["Every"])["Every"]
    assert result.accepted, result
