"""Instances of lemmas, ranked by how much of each is already in the goal."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, product

from verify.frozen import unique
from verify.language import build, walk
from verify.language.tree import FALSE, TRUE, Call, Const, Expr, Filter, For, Var
from verify.language.types import INT, REAL, Type
from verify.search.drafts import NoProof
from verify.search.keys import Keys, distinct, key
from verify.search.lemmas.heads import (
    NONLINEAR,
    Lemma,
    affirmed,
    head,
    is_nonlinear,
    relevance,
    shelf,
    weight,
)
from verify.search.lemmas.matching import Binding, addend, keys_of, matches
from verify.search.steps import Path, Site, Steps, along, sites, use, when
from verify.search.terms import (
    all_,
    as_real,
    at,
    is_op,
    not_,
    opened,
    or_,
    size,
    variables,
)

_RELEVANT = 0.45  # of the weight of a lemma's heads, which the goal must have
_FACTS = ("eq", "lt")
_TERMS = 10  # of the goal, with one head
_BINDINGS = 16  # of one lemma, that are kept from trigger to trigger
_TELLING = 8  # nodes of a term that count as much as a small head
_GUESSED = 2  # parameters that no trigger has bound
_GUESSES = 8  # for each of those
_INSTANCES = 6  # of one lemma, in one round


@unique
class Instance:
    lemma: Lemma
    args: tuple[Expr, ...]
    path: Path = ()
    score: float = 0
    is_guessed: bool = False
    name: Hashable = None  # the same for instances that say the same
    is_loose: bool = False  # its sum has a few terms more or fewer than the goal's

    @cached_property
    def given(self) -> Expr:
        return at(self.lemma.claim.params, self.args, self.lemma.claim.given)

    @cached_property
    def show(self) -> Expr:
        return at(self.lemma.claim.params, self.args, self.lemma.claim.show)

    @cached_property
    def fact(self) -> Expr:
        """What its steps establish."""
        holds = build.test("not", build.test("holds", self.given))
        return all_(self.path, or_(holds, self.show))

    def steps(self, guarded: bool = True) -> Steps:
        called = [use(self.lemma.claim, self.args, self.lemma.instance)]
        if not guarded:
            return along(self.path, called, self.show)
        return along(self.path, when(self.given, called), or_(not_(self.given), self.show))


class Terms:
    """The terms at hand, each with a worth that falls with its distance from the goal."""

    def __init__(self, scope: Iterable[Var]) -> None:
        self._scope = list(scope)
        self._by_head: dict[Hashable, list[Site]] = {}
        self._worth: dict[Hashable, float] = {}
        self._operands: list[Expr] = []
        self._is_nonlinear = False
        self._seen: set[Hashable] = set()
        self._pool: dict[Type, list[Expr]] = {}
        self.work = 0  # terms that were compared

    @property
    def heads(self) -> list[Hashable]:
        found = [symbol for symbol in self._by_head if symbol not in _FACTS]
        return found + [NONLINEAR] * self._is_nonlinear

    def notice(self, fact: Expr, worth: float, path: Path = (), in_loops: bool = True) -> None:
        with suppress(NoProof):
            for site in sites(opened(fact), lambda node: bool(shelf(node)), path):
                if in_loops or variables(all_(path, build.defined(site.node))) <= set(self._scope):
                    self._notice(site, worth)

    def _notice(self, site: Site, worth: float) -> None:
        site = Site(affirmed(site.node), site.path)
        self._is_nonlinear |= is_nonlinear(site.node)
        alike = self._by_head.setdefault(shelf(site.node), [])
        # A condition on the way matters only if the term could be undefined without it.
        path = site.path if self._is_partial(site) else ()
        outside = variables(all_(path, build.defined(site.node)))
        if len(alike) < _TERMS and outside <= set(self._scope):
            if _name(site.node) not in self._worth:
                alike.append(Site(site.node, path))
                self._operands += [] if path else walk.children(site.node)
            worth *= 0.6 if Site(site.node, path).in_loop else 1
            self._worth[_name(site.node)] = max(worth, self._worth.get(_name(site.node), 0))

    def _is_partial(self, site: Site) -> bool:
        operands = (
            node for node in walk.nodes(*walk.children(site.node)) if isinstance(node, Expr)
        )
        risky = any(head(node) or getattr(node, "op", "") == "index" for node in operands)
        return risky or not variables(site.node) <= set(self._scope)

    def instances(self, lemmas: Iterable[Lemma]) -> list[Instance]:
        """Those that were not offered before, the best first."""
        present, found = set(self.heads), list[Instance]()
        self._pool.clear()
        for lemma in (x for x in lemmas if relevance(x.shown, x.heads, present) >= _RELEVANT):
            with suppress(NoProof):
                own: dict[Hashable, Instance] = {}
                for instance in sorted(self._instances(lemma), key=lambda x: -x.score):
                    if len(own) < _INSTANCES and instance.name not in self._seen:
                        own.setdefault(instance.name, instance)
                found += own.values()
        return sorted(found, key=lambda x: -x.score)

    def best(
        self, found: Sequence[Instance], most: int, truth: Callable[[Instance], float | None]
    ) -> list[Instance]:
        """`truth` is the share of small cases that meet the `given` of an instance, if known."""
        scored = []
        for instance in found[: 4 * most]:
            share = truth(instance)
            bonus = 0 if share is None else 0.5 if share == 1 else min(6 * share - 3, 0)
            if instance.score + bonus > 0 and not (instance.is_guessed and share == 0):
                scored.append((instance.score + bonus, instance))
        chosen: list[Instance] = []
        while scored and len(chosen) < most:
            # Each instance of a lemma makes the next worth less, so that no lemma crowds out all.
            taken = Counter(instance.lemma for instance in chosen)
            first = max(scored, key=lambda pair: pair[0] * 0.75 ** taken[pair[1].lemma])
            scored.remove(first)
            chosen.append(first[1])
            self._seen.add(first[1].name)
        return chosen

    def _instances(self, lemma: Lemma) -> Iterator[Instance]:
        params, found = lemma.claim.params, self._bindings(lemma)
        whole = [entry for entry in found if len(entry[0]) == len(params)]
        fullest = max(len(entry[0]) for entry in found)
        for known, path, loosely in (
            whole or [entry for entry in found if len(entry[0]) == fullest][:4]
        ):
            missing = [param for param in params if param not in known]
            choices = product(*map(self._guesses, missing)) if len(missing) <= _GUESSED else []
            for guesses in islice(choices, 2 * _GUESSES):
                values = known | dict[Expr, Expr](zip(missing, guesses, strict=True))
                args, keys = tuple(values[param] for param in params), keys_of(values)
                score = self._score(lemma, keys) + loosely - 0.7 * len(missing)
                score -= 0.6 * (len(args) - len(set(keys.values())))
                if score > -0.5:
                    name = lemma, key(lemma.statement[1], keys)
                    score -= size(*args) / 100
                    needed = _needed(path, args)
                    yield Instance(lemma, args, needed, score, bool(missing), name, loosely > 0)

    def _bindings(self, lemma: Lemma) -> list[tuple[Binding, Path, float]]:
        """Values for some of the parameters, from as many of the triggers as can be matched."""
        partial: dict[Hashable, tuple[Binding, Path, float]] = {(): ({}, (), 0)}
        for trigger in lemma.triggers:
            alike, worth = self._by_head.get(shelf(trigger), ()), weight(shelf(trigger))
            worth *= 1 + len(variables(trigger)) / 2
            for name, (known, path, score) in list(partial.items()):
                if variables(trigger) <= known.keys():
                    present = self._worth.get(_name(trigger, keys_of(known)), 0)
                    partial[name] = known, path, score + worth * present
                    continue
                for site in (site for site in alike if _leads_on(path, site.path)):
                    self.work += 1
                    gain = worth * self._worth[_name(site.node)]
                    for more in islice(matches(trigger, site.node, known), 4):
                        entry = more, max(path, site.path, key=len), score + gain
                        partial.setdefault(frozenset(keys_of(more).items()), entry)
            best = sorted(partial.items(), key=lambda entry: -entry[1][2] if entry[0] else -99)
            partial = dict(best[:_BINDINGS])
        return [(known, path, self._loosely(lemma, known)) for known, path, _ in partial.values()]

    def _loosely(self, lemma: Lemma, known: Binding) -> float:
        """What an instance gains by a sum that is the goal's but for its range."""
        for trigger in (x for x in lemma.triggers if is_op(x, "sum")):
            for site in self._by_head.get("sum", ()) if variables(trigger) <= known.keys() else ():
                if (own := addend(trigger, keys_of(known))) and own == addend(site.node):
                    is_exact = _name(trigger, keys_of(known)) == _name(site.node)
                    return 0 if is_exact else weight("sum") + min(size(trigger) / _TELLING, 3)
        return 0

    def _score(self, lemma: Lemma, keys: Keys) -> float:
        """A term that the goal has counts for an instance, and a new one against it."""
        self.work += len(lemma.triggers)
        terms = {_name(trigger, keys): shelf(trigger) for trigger in lemma.triggers}
        known = {
            name: self._worth.get(name, 0 if terms[name] in _FACTS else -0.25) for name in terms
        }
        score = sum(weight(terms[name]) * worth for name, worth in known.items())
        # A large term is not matched by chance.
        sizes = (size(t) for t in lemma.triggers if self._worth.get(_name(t, keys), 0) >= 0.8)
        score += min(max(sizes, default=0) / _TELLING, 3)
        # A quantifier that is not the goal's own may still have what the goal asks for inside.
        inside = lemma.heads - set(terms.values())
        score += sum(weight(symbol) for symbol in inside & self._by_head.keys()) / 2
        return score - sum(weight(symbol) for symbol in lemma.shown - self._by_head.keys()) / 2

    def _guesses(self, param: Var) -> list[Expr]:
        if param.type not in self._pool:
            terms = [site.node for its in self._by_head.values() for site in its if not site.path]
            pool = [*self._scope, build.integer(0), TRUE, FALSE, *self._operands, *terms]
            wholes = [x.value for x in pool if isinstance(x, Const) and x.type == REAL]
            pool[:0] = [build.integer(int(n)) for n in wholes if n % 1 == 0]
            pool += [as_real(term) for term in pool if term.type == INT]
            fitting = (x for x in pool if x.type == param.type and variables(x) <= set(self._scope))
            self._pool[param.type] = distinct(x for x in fitting if not is_op(x, "range", "every"))
        return self._pool[param.type][:_GUESSES]


def _name(term: Expr, keys: Keys | None = None) -> Hashable:
    """The same for `losing` and `winning`."""
    if isinstance(term, Call):
        return head(term), *(key(arg, keys) for arg in term.args)
    return key(term, keys)


def _leads_on(first: Path, second: Path) -> bool:
    """Whether two places can be reached at once."""
    loops = [[clause for clause in path if isinstance(clause, For)] for path in (first, second)]
    return all(a is b for a, b in zip(*loops, strict=False))


def _needed(path: Path, args: Sequence[Expr]) -> Path:
    """Arguments that are defined everywhere need no condition."""
    plain = (Var, Const)
    is_total = all(
        isinstance(node, plain) or getattr(node, "op", "") in ("add", "sub", "mul", "real")
        for node in walk.nodes(*args)
    )
    return () if is_total and all(isinstance(clause, Filter) for clause in path) else path
