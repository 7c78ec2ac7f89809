"""The confirmed claims as a Lake project, which builds without `verify`."""

from collections.abc import Iterable, Mapping

from verify.engines.lean.modules import TOOLCHAIN, Module
from verify.engines.lean.runner import closure

_LAKEFILE = """\
# Written by verify. Run `lake build` here: it prints the axioms of each theorem.
name = "claims"
defaultTargets = ["Confirmed"]
# `perhaps` must know whether a fact was proved before it goes on.
leanOptions = { Elab.async = false }
"""
_LIBRARIES = ("Confirmed", "Verify", "Statements", "Facts", "Proofs")


def project(
    modules: Mapping[str, Module], confirmed: Iterable[str], tried: Iterable[str]
) -> dict[str, str]:
    """Its files. The proofs that stayed open are there to be finished, but are not built."""
    files = {modules[name].path: modules[name].text for name in closure(modules, tried)}
    libraries = "".join(f'\n[[lean_lib]]\nname = "{name}"\n' for name in _LIBRARIES)
    imports = "".join(f"import {name}\n" for name in sorted(confirmed))
    return files | {
        "lean-toolchain": f"leanprover/lean4:v{TOOLCHAIN}\n",
        "lakefile.toml": _LAKEFILE + libraries,
        "Confirmed.lean": f"{imports}/-! Every claim that Lean confirmed. -/\n",
    }
