"""Finding and reading the files that imports name."""

import ast
import os
import re
import sys
import textwrap
from dataclasses import replace
from itertools import count
from pathlib import Path
from unicodedata import normalize

from verify.frozen import frozen
from verify.language import catalogue, walk
from verify.language.checking import games, statements
from verify.language.checking.modules import Module
from verify.language.checking.scope import (
    BUILTIN_MODULES,
    Builtin,
    ClaimName,
    Entity,
    Package,
    Scope,
    Shared,
    suggest,
)
from verify.language.checking.syntax import parse
from verify.language.claims import BadClaim, Claim
from verify.language.files import display_name, is_inside, project_root, read_text
from verify.language.limits import IMPORTS
from verify.language.lowering import bodies, calls
from verify.language.source import Source, SourceError, Span
from verify.language.tree import Function, Game
from verify.language.types import erased, is_same

_LIBRARY = catalogue.FOLDER
_INSTEAD = {
    "deque": "; use a list, with `append` and `pop(0)`",
    "defaultdict": "; use a `Counter`, or a dict with `get` and `setdefault`",
    "inf": "; start from None, or from a large number",
}
_PACKAGE = _LIBRARY.parent


@frozen
class Proposal:
    """A claim with a proposed proof, and the new lemmas that the proof brings with it."""

    claim: Claim
    lemmas: tuple[Claim, ...]


def _name_of(path: Path) -> str:
    """The first half of an id. The library's are the same wherever it is installed."""
    if path.is_relative_to(_LIBRARY):
        return path.relative_to(_PACKAGE.parent).as_posix()
    name = display_name(path)
    return f"./{name}" if name.startswith("verify/library/") else name


class Loader:
    """Reads each file once, so that one definition is one object wherever it is imported."""

    def __init__(self) -> None:
        self._modules: dict[Path, Module | SourceError] = {}
        self._by_name: dict[str, Module] = {}
        self._roots: dict[Path, Path] = {}
        self._bodies: dict[Function, tuple[ast.FunctionDef, Module] | SourceError] = {}
        self._depth = 0
        self.shared = Shared(self.complete, calls.call, calls.applied, games.made_by)

    def load(self, path: Path, text: str | None = None) -> Module:
        """The module of a file; `text`, if given, stands for its contents."""
        path = Path(os.path.realpath(path))
        if path not in self._modules:
            name = _name_of(path)
            try:
                lines = (read_text(path) if text is None else text).split("\n")
                self._modules[path] = self._by_name[name] = Module(
                    Source(path, name, tuple(lines)), self
                )
            except SourceError as error:
                self._modules[path] = error
        module = self._modules[path]
        if isinstance(module, SourceError):
            raise module.with_traceback(None)
        return module

    def modules(self) -> list[Module]:
        return list(self._by_name.values())

    def claim(self, id_: str) -> Claim | BadClaim:
        """A claim of a loaded file, or of the library."""
        file, _, name = id_.rpartition("::")
        module = self._by_name.get(file) or self.load(_PACKAGE.parent / file)
        return module.claim(name)

    def root_of(self, source: Source) -> Path:
        folder = source.path.parent
        if folder not in self._roots:
            in_library = folder.is_relative_to(_LIBRARY)
            self._roots[folder] = _LIBRARY if in_library else project_root(folder)
        return self._roots[folder]

    def propose(self, claim: Claim, preamble: str, steps: str) -> Proposal:
        """Check source text as if it were pasted in: `preamble` above the claim, `steps` below.

        Nothing in the text can alter the statement, or a name that the file already has.
        """
        home = self._by_name[claim.span.source.name]

        def source(text: str) -> Source:
            made = replace(home.source, lines=tuple(text.split("\n")), generated=True)
            self.shared.proposals.add(made)
            return made

        above = Module(source(preamble), self, home)
        lemmas = []
        for lemma in map(above.claim, above.claim_names()):
            if isinstance(lemma, BadClaim):
                raise SourceError.at(lemma.span, lemma.message)
            lemmas.append(lemma)
        below = above.beside(source(textwrap.dedent(steps)))
        # The claim no longer has the parameters for which it has read formulas.
        itself = ClaimName(claim.id, claim.params, claim.span, lambda: claim.tied)
        scope = Scope(below, {claim.name: itself}).plus({p.name: p for p in claim.params})
        proved = statements.with_proof(claim, parse(below.source).body, scope)
        below.complete(*walk.parts_of(proved))
        return Proposal(proved, tuple(lemmas))

    def spelling(self, thing: Function | Game) -> str:
        """A name by which a proposed proof can speak of a loop, a `lambda` or an instance."""
        known = self.shared.spelled
        stem = "_" + "".join(letter if letter.isalnum() else "_" for letter in thing.name).strip(
            "_"
        )
        name = next(n for i in count(1) if known.get(n := f"{stem}_{i}", thing) is thing)
        known[name] = thing
        return name

    def can_be_pasted(self, claim: Claim, proposed: str) -> bool:
        """Whether it speaks only of what an author can name."""
        called = re.findall(r"\w+(?=[(.])", proposed)
        as_lists = any(not is_same(param.type, erased(param.type)) for param in claim.params)
        return not as_lists and {"distinct", *self.shared.spelled}.isdisjoint(called)

    def member(self, importer: Module, path: tuple[str, ...], name: str, span: Span) -> Entity:
        dotted = ".".join(path)
        if (dotted, name) == ("collections", "abc"):
            return Package((*path, name), importer)
        if self._is_built_in(importer, path, span) and (dotted, name) != ("verify", "library"):
            if name in BUILTIN_MODULES[dotted]:
                return Builtin(name)
            hint = _INSTEAD.get(name) or suggest(name, BUILTIN_MODULES[dotted])
            raise SourceError.at(span, f"a claim file cannot use `{dotted}.{name}`{hint}")
        file = self._find(importer, path, span)
        module = self.load(file) if file and file.suffix == ".py" and file.is_file() else None
        if module and name in module.names() and (found := self._lookup(module, name, span)):
            return found
        if self._find(importer, (*path, name), span):
            return Package((*path, name), importer)
        self.require(importer, path, span)
        known = module.names() if module else []
        elsewhere = catalogue.import_hint(name) if path[:2] == ("verify", "library") else ""
        hint = (name in catalogue.homes() and elsewhere) or suggest(name, known) or elsewhere
        raise SourceError.at(span, f"`{dotted}` has no `{name}`{hint}")

    def require(self, importer: Module, path: tuple[str, ...], span: Span) -> None:
        if not self._is_built_in(importer, path, span) and not self._find(importer, path, span):
            wanted = "/".join(part for part in path if part)
            cause = f"there is no claim file {wanted}.py from this folder up to the project root"
            if path[0] in sys.stdlib_module_names:
                usable = ", ".join(
                    m for m in BUILTIN_MODULES if m in sys.stdlib_module_names and m[0] != "_"
                )
                cause = f"Python's module `{'.'.join(path)}` is not supported; these are: {usable}"
            if path[:2] == ("verify", "library"):
                cause = f"there is no module `{'.'.join(path)}`{catalogue.module_hint(path[-1])}"
            raise SourceError.at(span, cause)

    def defer(self, function: Function, node: ast.FunctionDef, home: Module) -> None:
        self._bodies[function] = node, home

    def complete(self, function: Function) -> None:
        """Check the body of a definition, once. A fault in it is raised every time."""
        if function in self.shared.withdrawn:
            raise SourceError.at(function.span, f"annotate the result of `{function.name}`")
        pending = self._bodies.pop(function, None)
        if isinstance(pending, tuple):
            node, home = pending
            try:
                bodies.define(function, node, Scope(home))
                return
            except SourceError as error:
                pending = error
            except RecursionError:
                pending = SourceError.at(function.span, "this definition is too long; split it up")
        if pending:
            self._bodies[function] = pending
            raise pending.with_traceback(None)

    def _is_built_in(self, importer: Module, path: tuple[str, ...], span: Span) -> bool:
        """A project may have a claim file of its own that is named `fractions.py`, say."""
        if ".".join(path) not in BUILTIN_MODULES:
            return False
        reserved = path[0] in ("verify", "math", "typing", "__future__")
        return reserved or not self._find(importer, path, span)

    def _lookup(self, module: Module, name: str, span: Span) -> Entity | None:
        if self._depth >= IMPORTS:
            raise SourceError.at(span, f"imports lead through more than {IMPORTS} files")
        self._depth += 1
        try:
            return module.lookup(name)
        finally:
            self._depth -= 1

    def _find(self, importer: Module, path: tuple[str, ...], span: Span) -> Path | None:
        """The file of a module or, failing that, its folder."""
        here, root = importer.source.path.parent, self.root_of(importer.source)
        folders = [folder for folder in (here, *here.parents) if folder.is_relative_to(root)]
        if path[:2] == ("verify", "library"):
            folders, root, path = [_LIBRARY], _LIBRARY, path[2:]
        elif dots := path.count(""):
            folders, path = folders[dots - 1 : dots], path[dots:]
        # Python composes the accents of a name; a file saved on macOS may keep them apart.
        spellings = dict.fromkeys([path, tuple(normalize("NFD", part) for part in path)])
        places = [folder.joinpath(*parts) for folder in folders for parts in spellings]
        files = [
            f for p in places for f in (p.parent / f"{p.name}.py", p / "__init__.py")[not path :]
        ]
        for found in [*filter(os.path.isfile, files), *filter(os.path.isdir, places)]:
            if not is_inside(found, root):
                raise SourceError.at(span, f"{display_name(found)} leads outside the project")
            return found
        return None
