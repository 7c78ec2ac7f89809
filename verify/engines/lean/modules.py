"""Lean modules: those that come with `verify`, and the form of those that a run writes."""

from pathlib import Path

from verify.engines.lean.statements.declarations import HEADER
from verify.frozen import frozen

TOOLCHAIN = "4.33.0"
_HERE = Path(__file__).parent


@frozen
class Module:
    name: str
    imports: tuple[str, ...]
    text: str
    theorem: str | None = None  # the one that its last line asks about

    @property
    def path(self) -> str:
        return self.name.replace(".", "/") + ".lean"


def built_in() -> dict[str, Module]:
    found = {}
    for path in sorted(_HERE.glob("*/*.lean")):
        text, name = path.read_text(encoding="utf-8"), f"Verify.{path.stem}"
        imports = [line.split()[1] for line in text.split("\n") if line.startswith("import Verify")]
        found[name] = Module(name, tuple(imports), text)
    return found


def written(name: str, imports: list[str], about: str, body: list[str]) -> Module:
    unique = tuple(dict.fromkeys(imports))
    head = "".join(f"import {other}\n" for other in unique)
    parts = [f"{head}/-! {about} -/\nsection\n{HEADER}", "\n\n".join(body), "\nend\n"]
    return Module(name, unique, "\n".join(parts))


def confirming(module: Module, statement: str) -> Module:
    """With the lines that ask what a proof of the statement rests on."""
    theorem = f"{statement}.confirmed"
    ending = f"\ntheorem {theorem} : {statement} := {statement}.proof\n#print axioms {theorem}\n"
    return Module(module.name, module.imports, module.text + ending, theorem)
