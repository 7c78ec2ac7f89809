"""An editor reads the report of a sound and of a damaged course, with real clicks."""

import pytest
import small_course

IN_VIEW = "e.getBoundingClientRect().top >= 0 && e.getBoundingClientRect().top < innerHeight"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    assert small_course.run(folder, {}).status == 0
    return folder / "out/index.html"


@pytest.fixture(scope="module")
def damaged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damaged")
    small_course.run(folder, small_course.DAMAGE)
    return folder / "out/index.html"


def search(tab, words):
    tab.click("#search")
    tab.call("Input.insertText", text=words)
    tab.settle()


def test_a_sound_lesson_is_ready_and_nothing_is_red(tab, sound):
    tab.open(sound)
    assert tab.shown("h1") == ["The lesson is ready."]
    assert "◇ 1 example of a mistake" in tab.shown(".tally button")
    assert tab.shown(".refuted, .wrong, .error") == []
    assert tab.each(".findings .waived a", IN_VIEW) == [True]
    # The example reuses the sentence on the remainder, which still has one quiet mark.
    assert tab.shown("article .label") == ["waived: the rules of the game", *"✓" * 5]


def test_unchecked_text_and_a_new_lesson_are_on_the_first_screen(tab, damaged):
    tab.open(damaged)
    assert tab.shown("h1")[0].startswith("Neither lesson is ready.")
    assert tab.shown(".findings .uncovered .prose") == [
        "Every pile of 100 stones is won.",
        "The pile of 12 is lost for you.",
    ]
    assert all(tab.each(".findings li:not(.waived), .reviews summary", IN_VIEW)[:4])
    tab.click(".findings .uncovered a", "line 3")
    assert tab.shown("mark.lit") == ["Every pile of 100 stones is won."]
    assert tab.each("mark.lit", IN_VIEW) == [True]


def test_only_the_wrong_value_and_the_wrong_cell_are_marked(tab, damaged):
    tab.open(damaged)
    assert tab.shown("article mark.wrong") == ["4", "L"]
    assert tab.shown("article .label.wrong") == ["says 4, should be 3", "says L, should be W"]
    assert "the move 1, which leaves (3, 2), wins" in tab.shown(".findings .wrong .why")[1]
    tab.click(".findings .wrong + .wrong .where")
    assert tab.each("mark.lit", "e.closest('tr').textContent[0] + e.textContent") == ["4L"]
    tab.click("article a.label.wrong", "should be 3")
    assert tab.shown(".claim:has(:target) .title") == [
        "A pile is lost exactly when it is a multiple of 4."
    ]
    assert tab.shown(":target .correction") == ["It says 4, should be 3."]


def test_a_broken_quote_marks_the_nearest_sentence_and_the_difference(tab, damaged):
    tab.open(damaged)
    assert tab.shown("article mark.changed") == ["10"]
    assert '"10" where the claim quotes "7"' in tab.shown(".findings .reworded .why")[0]
    tab.click(".claim.error .finding footer a")
    assert tab.each("article mark.changed", IN_VIEW) == [True]


def test_back_returns_to_the_place_and_a_mark_on_a_step_opens_there(tab, sound):
    tab.open(sound)
    place = tab.click("article a.label[href*='--step']")
    assert "stones.losing" in tab.shown("tr:target code")[0]
    assert tab.each("tr:target", IN_VIEW) == [True]
    assert tab.run("scrollY") > place + 1000
    tab.back()
    assert tab.run("scrollY") == place


def test_a_reload_keeps_the_filter_and_the_place(tab, sound):
    tab.open(sound)
    tab.click(".tally .proved")
    search(tab, "pile")
    tab.click(".claim > summary", "small_piles")
    before = tab.shown(".title, article p, .body"), tab.run("scrollY")
    assert before[1] > 0 and "Every pile is won." not in "".join(before[0])
    tab.reload()
    assert (tab.shown(".title, article p, .body"), tab.run("scrollY")) == before
    assert tab.each("#search", "e.value") == ["pile"]


def test_a_link_out_of_the_filter_lifts_it_and_back_restores_it(tab, sound):
    tab.open(sound, suffix="?q=remainder+leaves&only=example")
    tab.click(".claim > summary")
    tab.click(".claim footer a")
    assert tab.shown("mark.lit") == ["Taking the remainder leaves a lost pile."]
    tab.back()
    assert tab.shown("#matches") == ["Found 0 passages and 1 claim."]


def test_search_finds_passages(tab, sound):
    tab.open(sound)
    search(tab, "waived")
    assert tab.shown("article > *, .title") == [
        "The player who takes the last stone wins.waived: the rules of the game"
    ]
    tab.click("#clear")
    search(tab, "Multiple OF 3")
    assert tab.shown("article > *, .title") == [
        "A pile is lost exactly when it is a multiple of 3.✓",
        "The lost piles are the multiples of 3.",
    ]


def test_a_card_has_its_link_definitions_and_table_and_folds_the_solver_away(tab, sound):
    tab.open(sound)
    links = tab.each(".claim .permalink", "e.hash")
    assert len(set(links)) == 4
    tab.open(sound, suffix=next(link for link in links if "small_piles" in link))
    assert tab.shown(":target th") == ["Pile", "Outcome", "Good takes"]
    assert tab.shown(":target .machinery dl") == []
    tab.click(":target .fold > summary", "What stones means")
    assert tab.shown(":target .fold pre")[0].startswith("stones = Game(takes, take")
    tab.click(":target .fold a", "takes")
    assert tab.shown("pre:target")[0].startswith("def takes(")


def test_a_print_has_everything_whatever_the_filter(tab, sound):
    tab.open(sound, media="print", suffix="?q=waived")
    assert all(tab.each("article > *, .body, .machinery dl", "e.checkVisibility()"))
    assert tab.shown(".origin") == [
        f"Project {sound.parents[1].name}. Checked: 1 lesson and 4 claims."
    ]


def test_the_keyboard_leads_from_the_top_to_a_claim_without_javascript(tab, damaged):
    def tab_to(selector):
        for _ in range(30):
            tab.press("Tab")
            if tab.each(":focus", f"e.matches({selector!r})") == [True]:
                return tab.press("Enter")
        pytest.fail(f"the keyboard does not reach {selector}")

    tab.open(damaged, scripts=False, width=360)
    assert tab.shown("#search") == []
    tab_to(".wrong .where")
    tab_to("article a.label.wrong")
    assert tab.shown(":target .correction") == ["It says 4, should be 3."]


def test_without_javascript_a_link_opens_a_folded_claim(tab, sound):
    tab.open(sound, scripts=False)
    tab.click("article a.label")
    assert tab.each(":target", "e.closest('details').open") == [True]


def test_an_example_shows_its_position_the_move_and_the_reply(tab, sound):
    tab.open(sound)
    tab.click(".tally .example")
    tab.click(".claim > summary")
    tab.reload()
    assert tab.shown(".board svg + code") == ["(6, 2)", "(5, 2)", "(3, 2)"]
    assert tab.shown(".board .move") == ["move 1→", "reply 2→"]


@pytest.mark.parametrize(
    ("link", "arrival", "words"),
    [
        (".reviews h3 a", ":target > h4", "New"),
        (".findings .uncovered .where", "mark.lit", "Every pile of 100 stones is won."),
        (".findings .wrong + .wrong .where", "mark.lit", "L"),
        (".findings .wrong .why a", ":target .correction", "It says 4, should be 3."),
        (".findings .reworded .why a", ":target mark.changed", "10"),
        ("article td a.label", ":target .correction", "It says L, should be W."),
        (".claim.refuted footer a", "mark.lit", "A turn takes at most 2 stones."),
    ],
)
def test_each_kind_of_link_survives_a_reload_and_back(tab, damaged, link, arrival, words):
    tab.open(damaged)
    place = tab.click(link)
    tab.reload()
    assert (tab.shown(arrival), tab.each(arrival, IN_VIEW)) == ([words], [True])
    tab.back()
    assert tab.run("scrollY") == place


def test_a_phone_shows_every_count(tab, damaged):
    tab.open(damaged, width=360)
    assert set(tab.each(".tally button", "e.getBoundingClientRect().right < innerWidth")) == {True}
