"""A game that has the options of one in the library shares the library's theorems about it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from verify.language import walk
from verify.language.claims import Claim
from verify.language.tree import Function, Game, Var
from verify.language.values import Undefined, Value
from verify.search.characterisations import Known, applying, starts
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, Lines, NoProof, all_of
from verify.search.fitting import spread
from verify.search.induction import by_induction
from verify.search.occurrences import Site
from verify.search.options import by_options
from verify.search.positions import OUTCOMES, solved_calls

_LIBRARY = Path(__file__).parent.parent / "library"
_COMPARED = 40  # positions


def by_library(subject: Conjecture) -> Iterator[Draft]:
    return applying(subject, _borrowed)


def _borrowed(subject: Conjecture, game: Game, notion: str, found: list[Site]) -> Known:
    positions = spread(starts(subject, found), _COMPARED)
    for theorem in _library(subject):
        model = _game_of(theorem, notion)
        if model and _plays_alike(subject, game, model, positions):
            return _transferred(subject, game, notion, theorem, model, positions)
    raise NoProof


def _library(subject: Conjecture) -> Iterator[Claim]:
    for path in sorted(_LIBRARY.glob("*.py")):
        module = subject.search.loader.load(path)
        claims = map(module.claim, module.claim_names())
        yield from (claim for claim in claims if isinstance(claim, Claim))


def _game_of(theorem: Claim, notion: str) -> Game | None:
    """The game of a theorem that settles this notion at every valid position."""
    calls = solved_calls(theorem.show)
    if len(calls) != 1 or calls[0].args != theorem.params or solved_calls(theorem.given):
        return None
    is_wanted = calls[0].function.name in (OUTCOMES if notion == "losing" else (notion,))
    return calls[0].function.game if is_wanted else None


def _plays_alike(subject: Conjecture, game: Game, model: Game, positions: Sequence[Value]) -> bool:
    if (game.position, game.misere, game.result) != (model.position, model.misere, model.result):
        return False
    ours, theirs = (
        subject.search.interpreter.function(g.notions["options"]) for g in (game, model)
    )
    with suppress(Undefined):
        return bool(positions) and all(set(ours(p)) == set(theirs(p)) for p in positions)
    return False


def _transferred(
    subject: Conjecture,
    game: Game,
    notion: str,
    theorem: Claim,
    model: Game,
    positions: Sequence[Value],
) -> Known:
    names, cases = subject.names, [(position,) for position in positions]
    p = Var(game.position, names.top_level("position"))
    ours, theirs = names.of(game), names.of(model)
    valid = all_of(f"{name}.valid({p.name})" for name in (theirs, ours))
    lemmas, helpers = list[Conjecture](), list[str]()

    def prove(name: str, title: str, show: str) -> None:
        lemma = subject.lemma(name, title, [p], valid, show, cases)
        drafts = by_options(lemma) if walk.games(lemma.show) else by_induction(lemma)
        helpers.extend(lemma.settle(drafts, subject).helpers)
        lemmas.append(lemma)

    if game is not model:
        same = f"{ours}.{notion}({p.name}) == {theirs}.{notion}({p.name})"
        prove("same_game", "The two games have the same options, and so the same values.", same)
    for own, borrowed in _twins(subject, theorem, positions):
        same = f"{names.of(own)}({p.name}) == {names.of(borrowed)}({p.name})"
        prove("same_definition", "The two definitions agree.", same)
    called = names.library(theorem.span.source.path.stem, theorem.name)

    def steps(at: str) -> Lines:
        return [*(lemma.call([at]) for lemma in lemmas), f"{called}({at})"]

    def fact(at: str) -> str:
        stated = subject.text(theorem.show, more={theorem.params[0]: at})
        return all_of([stated, *(lemma.text(lemma.show, [at]) for lemma in lemmas)])

    words = f"the game is the library's {model.name}, and {theorem.name} applies"
    return Known(Draft([], words, tuple(helpers)), steps, fact)


def _twins(
    subject: Conjecture, theorem: Claim, positions: Sequence[Value]
) -> Iterator[tuple[Function, Function]]:
    """A recursive definition of the claim, and one of the theorem that has the same values."""

    def candidates(claim: Claim) -> list[Function]:
        reached = filter(walk.is_recursive, walk.functions(claim.given, claim.show))
        types = [param.type for param in theorem.params]
        return [f for f in reached if not f.game and [p.type for p in f.params] == types]

    run = subject.search.interpreter.function
    for own in candidates(subject.claim):
        for borrowed in candidates(theorem):
            if own is not borrowed and all(run(own)(p) == run(borrowed)(p) for p in positions):
                yield own, borrowed
