"""Cutting an open goal along the author's own joints, to find the part of it that is open."""

from collections.abc import Callable, Iterator
from dataclasses import field, replace

from verify.explain.goals.wording import Texts, arguments, written
from verify.frozen import frozen
from verify.language import build, walk
from verify.language.obligations import Answer, Fact, Premise, Split
from verify.language.tree import TRUE, Bind, Call, Expr, Filter, IfElse, Let, Prim, Quantifier

Ask = Callable[[tuple[Premise, ...], Expr], Answer | None]  # None once no work is left

_UNFOLDINGS = 3


@frozen
class Part:
    premises: tuple[Premise, ...]
    goal: Expr
    answer: Answer  # to it, or to the least part around it that the solver was asked about
    words: tuple[str, ...] = ()  # which part it is, the outermost first
    texts: Texts = field(default_factory=dict)

    def then(self, goal: Expr, *premises: Premise, words: str = "") -> "Part":
        said = (*self.words, words) if words else self.words
        return replace(self, premises=(*self.premises, *premises), goal=goal, words=said)


def open_parts(part: Part, ask: Ask) -> list[Part]:
    """`part` is open. It is cut only where that tells something: some piece of it is proved."""
    part = _entered(part)
    pieces = _narrowed(part, _pieces(part, _UNFOLDINGS), ask) or _narrowed(part, _cases(part), ask)
    if pieces:
        return [inner for piece in pieces for inner in open_parts(piece, ask)]
    if not _is_definedness(part.goal):
        has_value = part.then(build.defined(part.goal))
        return _still_open([has_value], ask) or [part]
    return [part]


def among(pieces: list[Part], ask: Ask) -> list[Part]:
    """The open parts of pieces that together make up an open goal."""
    found = _still_open(pieces, ask) if pieces[1:] else pieces
    return [inner for piece in found or () for inner in open_parts(piece, ask)]


def _narrowed(part: Part, pieces: list[Part], ask: Ask) -> list[Part]:
    found = _still_open(pieces, ask) or []
    is_list = isinstance(part.goal, Prim) and part.goal.op == "and"
    return found if is_list or len(found) < len(pieces) else []


def _still_open(pieces: list[Part], ask: Ask) -> list[Part] | None:
    found = []
    for piece in pieces:
        if (answer := ask(piece.premises, piece.goal)) is None:
            return None
        found += [] if answer.valid else [replace(piece, answer=answer)]
    return found


def _entered(part: Part) -> Part:
    """Past names and the loops of an `all`, which become things that are known."""
    match goal := part.goal:
        case Let(body=body) if body is not TRUE:
            texts = arguments(goal, part.texts) or part.texts
            return _entered(replace(part.then(body, Bind(goal.pattern, goal.value)), texts=texts))
        case Quantifier(universal=True, body=body):
            return part if body is TRUE else _entered(part.then(body, *goal.clauses))
    return part


def _pieces(part: Part, unfoldings: int) -> list[Part]:
    match goal := part.goal:
        case Prim(op="and"):
            facts = build.conjuncts(goal)
            return [
                part.then(fact, *map(Fact, facts[:i]), words=f"part {i + 1} of {len(facts)}")
                for i, fact in enumerate(facts)
            ]
        case Prim(op="eq", args=(left, right)) if left.type == goal.type:
            return [
                part.then(right, Filter(left), words="from left to right"),
                part.then(left, Filter(right), words="from right to left"),
            ]
        case IfElse(condition=test):
            branches = zip((goal.then, goal.otherwise), _either(test), strict=True)
            return [part.then(b, Filter(c), words=_where(c, part.texts)) for b, c in branches]
        case Prim(op="or", args=(*others, last)):
            failing = (Filter(_either(other)[1]) for other in others)
            return _pieces(_entered(part.then(last, *failing)), unfoldings)
        case Call(function=f) if unfoldings and f.body and not (f.game or walk.is_recursive(f)):
            inside = part.then(build.at(f.params, goal.args, f.body), words=f"in `{f.name}`")
            return _pieces(_entered(inside), unfoldings - 1)
    return []


def _cases(part: Part) -> list[Part]:
    """The two branches of the last `if` that came before it."""
    premises = part.premises
    for i, split in reversed(list(enumerate(premises))):
        if isinstance(split, Split):
            branches = zip(_either(split.condition), (split.then, split.otherwise), strict=True)
            return [
                replace(
                    part.then(part.goal, words=_where(test, part.texts)),
                    premises=(*premises[:i], Filter(test), *gained, *premises[i + 1 :]),
                )
                for test, gained in branches
            ]
    return []


def _either(test: Expr) -> tuple[Expr, Expr]:
    is_negated = isinstance(test, Prim) and test.op == "not"
    return test, walk.children(test)[0] if is_negated else build.test("not", test)


def _where(test: Expr, texts: Texts) -> str:
    return f"where `{written(test, texts)}`"


def _is_definedness(goal: Expr) -> bool:
    return next(valued(goal), None) is not None


def valued(goal: Expr) -> Iterator[Expr]:
    """If all that a goal asks is that some expressions have values, those."""
    match goal:
        case Let(value=value, body=body) if body is TRUE:
            yield value
        case Quantifier(universal=True, clauses=clauses, body=body) if body is TRUE:
            yield from map(build.subject, clauses)
