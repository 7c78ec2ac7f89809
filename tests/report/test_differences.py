import pytest

from verify.report.differences import differences


@pytest.mark.parametrize(
    ("quote", "sentence", "found"),
    [
        ("is not a multiple of 5", "So it is not a multiple of 6, and wins.", [("6", "5")]),
        ("a pile of <<n>> is lost", "A pile of twenty-one is *never* lost.", [("never", "")]),
        ("each bar is surely won", "Each bar is won.", [("", "surely")]),
        ("If mn >= 2, it wins", r"If $mn \ge 3$, it wins.", [("3", "2")]),
        ("five is lost", "Note that six is lost.", [("six", "five")]),
        ("the two swap <<a>>", "Keep the limit, and the three swap 20.", [("three", "two")]),
        ("take at most <<n>>", "You take no more than 4.", [("no more than", "at most")]),
        ("the piles <<xs>> lose", "The piles 1, 2 and 3 lose.", []),
        ("it is <<n>> now", "It is minus 3 now.", []),
        ("", "Words.", []),
        ("one word", "", [("", "one word")]),
        ("the same words", "These are the same words here.", []),
    ],
)
def test_only_the_words_that_differ_are_named(quote, sentence, found):
    changed = differences(quote, sentence)
    assert [(one.says, one.quoted) for one in changed] == found
    assert all(sentence[one.start : one.end] == one.says for one in changed)
