"""Editing and playing a game that has a board, cards and conditions on moves."""

import shutil

import pytest

from tests.marsh import CARDS, MARSH, marsh
from tests.scripts.studio.test_playing import choice, deal
from tilebalance import load_game, new_game


@pytest.fixture
def game_file(tmp_path):
    """Return the game file of a copy of Heron Marsh."""
    return shutil.copytree(MARSH.parent, tmp_path / "marsh") / MARSH.name


def test_the_board_the_conditions_and_a_goals_keys_are_edited(studio, game_file):
    tab = studio(game_file, games=10)
    tab.click("#view-rules")
    tab("#rule-board").fill("@ . @")
    tab.press("Tab")
    assert "one opening tile" in tab.text(".refusal")
    assert tab("#rule-board").input_value() == "@ . @"
    tab("#rule-board").fill(". rock [nothing]")
    tab.press("Tab")
    assert "[nothing]" in tab.text("#main [role=alert]")
    tab("#rule-board").fill("# . .\n. @ <b>\n. . .")
    tab.press("Tab")
    assert tab(".board text").all_text_contents() == ["<b>", "opening", "tile"]
    tab.type("#rule-again", "closes(lake)")
    tab.type("#rule-may_lay", "")
    tab.choose("#subject-lakes", "groups")
    tab.type('[id="rule-goals.lakes.groups"]', "has(lake)")
    tab.choose('[id="rule-goals.gold.card"]', "false")
    tab.choose('[id="rule-goals.dragons.card"]', "false")
    tab.press("Control+s")

    rules = load_game(game_file).rules
    assert (rules.board, rules.again, rules.may_lay) == ("# . .\n. @ <b>\n. . .", "closes(lake)", "")
    assert "\n. @ <b>\n" in game_file.read_text()
    lakes = next(goal for goal in rules.all_goals if goal.name == "lakes")
    assert (lakes.of, lakes.selector, lakes.condition.text, lakes.when) == ((), "groups", "has(lake)", "laid")
    assert [goal.name for goal in rules.cards] == CARDS[:-1]


def test_only_the_viewers_secret_card_shows_and_a_forbidden_move_has_its_reason(studio, game_file):
    game_file.write_text(
        game_file.read_text().replace("heron * next_to(heron) < apart", "heron >= 0 and x != -2")
    )
    tab = studio(game_file, games=10)
    cards = new_game(marsh(), 7, players=2).replay()["cards"]

    def cards_on_page():
        return {card for card in CARDS if card.capitalize() in tab.page.inner_html("#main")}

    deal(tab, "person", "person")
    assert (choice(tab), cards_on_page()) == ("reveal", {*cards["shared"]})
    tab.click("[data-first]")
    assert cards_on_page() == {*cards["shared"], *cards["secret"][0]}

    tab.click('[id="why--2,1"]')
    assert 'may_lay = "heron >= 0 and x != -2" would not hold' in tab.text("#foul")
    assert tab("#lay").count() == 0
