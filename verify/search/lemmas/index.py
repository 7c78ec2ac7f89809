"""What is in the library, read from its syntax alone.

Only a lemma that shares enough words with a goal is type-checked, and none is proved here.
"""

import ast
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from verify.frozen import frozen
from verify.language import build
from verify.language.catalogue import FOLDER
from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.language.source import SourceError
from verify.language.tree import Function, Game
from verify.language.types import Type
from verify.search.lemmas.heads import ARITHMETIC, NONLINEAR, Lemma, relevance

_RELEVANT = 0.4  # of the weight of a lemma's words, which the goal must have
_LEMMAS = 36
_OPERATORS: dict[type, str] = {ast.Mod: "mod", ast.FloorDiv: "floordiv", ast.Pow: "pow"}
_OPERATORS |= {ast.BitXor: "xor", ast.BitAnd: "bitand", ast.BitOr: "bitor", ast.Mult: "mul"}
_OPERATORS |= {ast.LShift: "shl", ast.RShift: "shr"}
_ON_BITS = {"bitand", "bitor", "xor"}  # on sets, these operators mean something else
_BUILT_IN = {"gcd", "isqrt", "sqrt", "rational", "floor", "sum", "sorted", "reversed", "len", "all"}
_NOTIONS = {"winning", "grundy", "longest", "reachable", "winning_moves"}
_SYNONYMS = {"any": "all", "rpow": "pow", "losing": "winning", "ceil": "floor"}
_SYNONYMS["combinations"] = "sum"  # pairs and triples are lowered to loops
_indexes: "WeakKeyDictionary[Loader, Index]" = WeakKeyDictionary()


@frozen
class _Entry:
    path: Path
    name: str
    kind: str  # "lemma", "routine" for one that a written proof need not name, "def" or "game"
    words: frozenset[str] = frozenset()
    shown: frozenset[str] = frozenset()
    signature: tuple[str, ...] = ()


class Index:
    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._lemmas: dict[_Entry, Lemma | None] = {}

    @staticmethod
    def of(loader: Loader) -> "Index":
        return _indexes.setdefault(loader, Index(loader))

    def lemmas_on(self, heads: Collection[Hashable], routine_only: bool = False) -> list[Lemma]:
        """Those that speak mostly of these heads."""
        words = {word for symbol in heads for word in _words_for(symbol)}
        kinds = ("routine",) if routine_only else ("routine", "lemma")
        entries = [e for e in _entries() if e.kind in kinds]
        if NONLINEAR not in words:  # the solver decides linear arithmetic
            entries = [e for e in entries if not e.words <= ARITHMETIC]
        scores = {e: relevance(e.shown, e.words, words) for e in entries}
        best = sorted((e for e in scores if scores[e] >= _RELEVANT), key=lambda e: -scores[e])
        del best[_LEMMAS:]
        return [lemma for lemma in map(self._lemma, best) if lemma]

    def theorems_on(self, notion: Function) -> list[Claim]:
        """Those that name the game of this notion."""
        game = notion.game.name if notion.game and is_in_the_library(notion.game) else None
        entries = (e for e in _entries() if e.kind == "lemma" and game in e.shown)
        return [lemma.claim for lemma in map(self._lemma, entries) if lemma]

    def definitions(self, params: Sequence[Type], returns: Type) -> Iterator[Function]:
        """The recursive ones with this signature."""
        wanted = tuple(map(str, (*params, returns)))
        found = (self._entity(e) for e in _entries() if e.kind == "def" and e.signature == wanted)
        return (entity for entity in found if isinstance(entity, Function))

    def games(self) -> Iterator[Game]:
        found = (self._entity(entry) for entry in _entries() if entry.kind == "game")
        return (entity for entity in found if isinstance(entity, Game))

    def _lemma(self, entry: _Entry) -> Lemma | None:
        if entry not in self._lemmas:
            claim = self._loader.load(entry.path).claim(entry.name)
            self._lemmas[entry] = (
                Lemma(claim, entry.signature) if isinstance(claim, Claim) else None
            )
        return self._lemmas[entry]

    def _entity(self, entry: _Entry) -> object:
        with suppress(SourceError):
            module = self._loader.load(entry.path)
            entity = module.lookup(entry.name)
            function = entity.notions["options"] if isinstance(entity, Game) else entity
            if isinstance(function, Function):
                module.complete(build.call(function, *function.params))
            return entity
        return None


def is_in_the_library(game: Game) -> bool:
    return game.span.source.path.is_relative_to(FOLDER)


def _words_for(symbol: Hashable) -> list[str]:
    if not isinstance(symbol, Function):
        return [_SYNONYMS.get(str(symbol), str(symbol))]
    return [_SYNONYMS.get(symbol.name, symbol.name), *([symbol.game.name] if symbol.game else [])]


@cache
def _entries() -> list[_Entry]:
    files = {path: ast.parse(path.read_bytes()).body for path in sorted(FOLDER.glob("*.py"))}
    tops = [(path, node) for path, body in files.items() for node in body]
    assigned = [
        (p, ast.unparse(n.targets[0]), n.value) for p, n in tops if isinstance(n, ast.Assign)
    ]
    games = [(path, name) for path, name, value in assigned if _calls(value, "Game")]
    routine = {path for path, name, _ in assigned if name == "ROUTINE"}
    functions = [(path, node) for path, node in tops if isinstance(node, ast.FunctionDef)]
    bodies = {node.name: set(_words(node.body)) for _, node in functions if not node.decorator_list}
    kept = {name for name in bodies if name in bodies[name]} | {name for _, name in games}
    kept |= {*_BUILT_IN, *_NOTIONS, *_OPERATORS.values()}

    def meant(words: set[str], inside: frozenset[str] = frozenset()) -> frozenset[str]:
        """A definition that only abbreviates stands for the words of its body."""
        opened = (meant(bodies[w], inside | {w}) for w in (words & bodies.keys()) - kept - inside)
        return frozenset(words & kept).union(*opened)

    entries = [_Entry(path, name, "game") for path, name in games]
    for path, node in functions:
        marks = [ast.unparse(getattr(mark, "func", mark)) for mark in node.decorator_list]
        types = [*(arg.annotation for arg in node.args.args), node.returns]
        signature = tuple(ast.unparse(type_) for type_ in types if type_)
        if marks == ["claim"]:
            last = max(i for i, line in enumerate(node.body) if _calls(line, "show"))
            words = meant(set(_words(node.body[: last + 1])))
            shown = meant(set(_words([line for line in node.body if _calls(line, "show")])))
            if any(type_.startswith("set[") for type_ in signature):
                words, shown = (its - _ON_BITS | {"distinct"} for its in (words, shown))
            kind = "routine" if path in routine else "lemma"
            if not any("Callable" in type_ for type_ in signature):
                entries.append(_Entry(path, node.name, kind, words, shown, signature))
        elif not marks and meant({node.name}) & bodies.keys():
            entries.append(_Entry(path, node.name, "def", signature=signature))
    return [entry for entry in entries if not entry.name.startswith("_")]


def _calls(node: ast.AST, name: str) -> bool:
    call = node.value if isinstance(node, ast.Expr) else node
    return isinstance(call, ast.Call) and getattr(call.func, "id", "") == name


def _is_built(items: ast.AST) -> bool:
    """Whether a list comes from loops, so that its length is a count."""
    return isinstance(items, ast.ListComp) or _calls(items, "list")


def _words(statements: Sequence[ast.AST]) -> Iterator[str]:
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Call) and _calls(node, "len") and _is_built(node.args[0]):
            yield "sum"
        elif isinstance(node, ast.Name | ast.Attribute):
            name = node.id if isinstance(node, ast.Name) else node.attr
            yield _SYNONYMS.get(name, name)
        elif isinstance(node, ast.BinOp) and (word := _OPERATORS.get(type(node.op))):
            by_a_number = isinstance(node.right, ast.Constant)
            if word == "pow" and by_a_number:
                yield "mul"
            elif word == "mul":
                yield from () if by_a_number or isinstance(node.left, ast.Constant) else [word]
            elif not (
                word in ("mod", "floordiv") and by_a_number and isinstance(node.left, ast.Name)
            ):
                yield word
