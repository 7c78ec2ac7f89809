"""The facts that the solver is really given are true, even where a claim is undefined."""

import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest
import support
from term_values import NothingFits, Unsearchable, World

from verify.engines.smt import binders, lists
from verify.engines.smt import terms as t
from verify.engines.smt.grounding import Grounder, Round
from verify.engines.smt.translation import Translator
from verify.kernel.steps import hypotheses

sys.path.append(str(Path(__file__).parents[3] / "soak"))
import grammar


class Noting(Grounder):
    """Notes which constant stands for an exception to which quantifier."""

    def __init__(self, *args):
        self.exceptions = {}
        super().__init__(*args)

    def _explain(self, atom, positive, depth):
        make = self._translator.constant

        def noted(name, sort):
            del self._translator.constant
            self.exceptions[constant := make(name, sort)] = atom
            return constant

        if atom.op == "forall" and not positive:
            self._translator.constant = noted
        super()._explain(atom, positive, depth)


class Choosing(World):
    def __init__(self, constants, exceptions, junk):
        super().__init__(constants, junk)
        self._exceptions = exceptions

    def _work_out(self, term, bound):
        if (atom := self._exceptions.get(term)) is None:
            return super()._work_out(term, bound)
        places = range(self.value(atom.args[1]), self.value(atom.args[2]))
        return next((i for i in places if not self.value(binders.instance(atom, t.num(i)))), 0)


def evaluate_facts(seed):
    random, seen = Random(seed), Counter()
    for sample in grammar.far_out(random)[1]:
        claim, translator = support.claim(sample.rules + sample.text("main")), Translator({})
        _, env = translator.assume(hypotheses(claim), {})
        grounder = Noting(translator, [], translator.holds(claim.show, env))
        grounder.extend(Round(depth=1, passes=1, work=4_000))
        for junk in (-7, 4):
            pinned = {env[claim.free[0]]: random.randint(-3, 12)}
            world = Choosing(pinned, grounder.exceptions, junk)
            for fact in grounder.facts.keys() - {next(iter(grounder.facts))}:  # not the goal
                try:
                    assert world.value(fact), (sample.rules, sample.show, pinned, fact)
                    seen["true"] += 1
                except Unsearchable:
                    seen["skipped"] += 1
    return seen


@pytest.mark.parametrize("batch", range(4))
def test_every_fact_is_true_whether_or_not_the_claim_is_defined(batch):
    seen = sum(map(evaluate_facts, range(5 * batch, 5 * batch + 5)), Counter())
    assert seen["true"] > max(100, 3 * seen["skipped"])


def test_a_list_that_is_read_in_two_ways_would_be_noticed(monkeypatch):
    monkeypatch.setattr(lists, "settled", lambda items: items)
    with pytest.raises(NothingFits):
        for seed in range(100):
            evaluate_facts(seed)
