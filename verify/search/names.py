"""What things are called in the file of a claim, and the imports that a proof adds to it."""

import keyword
from collections.abc import Container
from contextlib import suppress
from itertools import count

from verify.language import walk
from verify.language.checking.modules import Module
from verify.language.checking.scope import BUILTIN_MODULES, PYTHON_NAMES, Builtin, Closure, Entity
from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.language.lowering.functions import is_plain_instance
from verify.language.source import Source, SourceError
from verify.language.tree import Bind, Call, Function, Game, Let
from verify.search.drafts import NoProof, identifiers

_RESERVED = PYTHON_NAMES.union(keyword.kwlist, *BUILTIN_MODULES.values())


class Names:
    def __init__(self, claim: Claim, loader: Loader) -> None:
        self._loader, self._home = loader, _module(claim.span.source, loader)
        stated = (n for n in walk.nodes(claim.given, claim.show) if isinstance(n, Let | Bind))
        named = walk.variables_of(tuple(node.pattern for node in stated))
        self._parameters = {var.name for var in (*claim.params, *named)}
        self._imports: dict[tuple[str, str], str] = {}
        self._added: set[str] = set()
        self._locals: set[str] = set()

    def is_taken(self, name: str) -> bool:
        return name in self._parameters or name in self._added or name in self._home.names()

    def local(self, wanted: str, others: Container[str] = ()) -> str:
        """A name for a variable, which hides nothing."""
        name = next(n for n in self._free(wanted) if n not in others and n not in _RESERVED)
        self._locals.add(name)
        return name

    def parameter(self, wanted: str, others: Container[str]) -> str:
        """A lemma may use the names of the claim's parameters for its own."""
        is_free = wanted in self._parameters and wanted not in others and wanted != "_"
        return wanted if is_free else self.local(wanted.strip("_") or "x", others)

    def top_level(self, wanted: str) -> str:
        name = next(name for name in self._free(wanted) if name not in self._locals)
        self._added.add(name)
        return name

    def builtin(self, name: str) -> str:
        if name in PYTHON_NAMES:
            if self.is_taken(name):
                raise NoProof
            return name
        if self._means(name, Builtin(name)):
            return name
        return self.imported(next(m for m, its in BUILTIN_MODULES.items() if name in its), name)

    def of_claim(self, id_: str) -> str:
        file, _, name = id_.rpartition("::")
        if file == self._home.source.name:
            return name
        return self.imported(file.removesuffix(".py").replace("/", "."), name)

    def in_library(self, dotted: str) -> str:
        module, name = dotted.split(".")
        return self.imported(f"verify.library.{module}", name)

    def imported(self, module: str, name: str) -> str:
        if (module, name) not in self._imports:
            self._imports[module, name] = self.top_level(name)
        return self._imports[module, name]

    def of(self, thing: Function | Game) -> str:
        if isinstance(thing, Function) and thing.game:
            return f"{self.of(thing.game)}.{thing.name}"
        if self._means(thing.name, thing):
            return thing.name
        if not self._has_a_name(thing):
            return self._loader.spelling(thing)
        if thing.span.source.generated:
            return thing.name
        return self.imported(self._dotted(thing.span.source), thing.name)

    def is_constant(self, function: Function) -> bool:
        """Whether it was written `NAME = ...`, and so takes no brackets."""
        return not (function.params or function.span.text.startswith("def"))

    def imports_for(self, text: str) -> list[str]:
        used = identifiers(text)
        modules: dict[str, list[str]] = {}
        for (module, name), alias in sorted(self._imports.items()):
            if alias in used:
                modules.setdefault(module, []).append(name + f" as {alias}" * (alias != name))
        return [f"from {module} import {', '.join(names)}" for module, names in modules.items()]

    def _free(self, wanted: str) -> "filter[str]":
        names = (f"{wanted}{i}" if i > 1 else wanted for i in count(1))
        return filter(lambda name: not self.is_taken(name), names)

    def _means(self, name: str, thing: Entity) -> bool:
        with suppress(SourceError):
            found = None if name in self._parameters else self._home.lookup(name)
            if isinstance(found, Closure) and isinstance(thing, Function):
                return is_plain_instance(thing, found)
            return (found.function if isinstance(found, Call) else found) == thing
        return False

    def _has_a_name(self, thing: Function | Game) -> bool:
        """Loops, lambdas and the instances of a definition have none."""
        if thing.span.source.generated:
            return thing.name.isidentifier()
        with suppress(SourceError):
            found = _module(thing.span.source, self._loader).lookup(thing.name)
            return (found.function if isinstance(found, Call) else found) is thing
        return False

    def _dotted(self, source: Source) -> str:
        path = source.path.with_suffix("")
        if source.name.startswith("verify/library/"):
            return source.name.removesuffix(".py").replace("/", ".")
        folder = next(f for f in self._home.source.path.parents if path.is_relative_to(f))
        return ".".join(part for part in path.relative_to(folder).parts if part != "__init__")


def _module(source: Source, loader: Loader) -> Module:
    return next(module for module in loader.modules() if module.source.name == source.name)
