"""How a replay tells and shows a payment, and the board and cards of its game."""

import pytest

from tests.marsh import CARDS, marsh
from tilebalance import load_game, replay
from tilebalance.games.formulas.translation import parse_formula
from tilebalance.reports.replay.page import replay_page
from tilebalance.reports.replay.scores import score_terms
from tilebalance.reports.replay.steps import Playback
from tilebalance.reports.replay.text import replay_lines
from tilebalance.reports.replay.working import working


@pytest.mark.parametrize(
    ("formula", "values", "expected"),
    [
        ("2*(tiles+Heron)", {"tiles": 1, "heron": 3}, "2 × (1 tile + 3 heron)"),
        ("per_gold * on('gold')", {"on(gold)": 1}, "3 × 1 [on(gold)]"),
        ("max(open_ends, 2) - crowns", {"open_ends": 4, "crowns": 1}, "max(4 open ends, 2) - 1 crown"),
        ("5 if most(x*2) >= 2 else 0", {"most(x * 2)": -4}, "5 if −4 [most(x × 2)] ≥ 2 else 0"),
        ("bonus == 1", {"bonus": 1}, "1 bonus = 1"),
    ],
)
def test_a_formula_with_its_numbers_put_in(formula, values, expected):
    assert working(parse_formula(formula), values, marsh().setup(2)) == expected


def test_a_kingdom_is_scored_in_squares_and_crowns():
    game = load_game("kingdomino")
    played = replay(game, bots="greedy")
    text = "\n".join(replay_lines(game, game.setup(2), played))
    paid = max(
        played["result"]["payments"], key=lambda payment: payment["points"] * (payment["goal"] == "lands")
    )
    squares = len(paid["network"])
    assert f"That is {squares} squares × {paid['points'] // squares} crowns." in text


@pytest.fixture(scope="module")
def all_cards():
    """Return a game in which every card but one is in play, and its replay."""
    game = marsh(shared_cards=2)
    return game, replay(game, 3, players=2, bots="greedy", legal=True)


def test_cards_records_and_extra_turns_are_told(all_cards):
    game, played = all_cards
    setup = game.setup(2)
    text = "\n".join(replay_lines(game, setup, played))
    assert "Printed on the board: old mill at (0, 0) and old mill at (-3, 1)." in text
    assert "opens" not in text
    assert f"Seat 2 holds the secret card {played['cards']['secret'][1][0]}." in text
    assert 0 < text.count("has an extra turn") == sum("extra" in turn for turn in played["turns"])
    prize = next(paid for paid in played["result"]["payments"] if paid["goal"] == "biggest_lake")
    [record] = prize["counted"]
    assert f"for biggest lake, as the prize for a count of {record['points']}: lake on" in text
    assert f"as noted in turn {record['turn']}." in text
    listed = {term.label for term in score_terms(Playback(setup, played), 1)}
    assert listed & set(CARDS) == {*played["cards"]["shared"], *played["cards"]["secret"][0]}


def test_the_page_shows_the_board_and_lights_the_tiles_of_a_payment(all_cards, open_page):
    game, played = all_cards
    setup = game.setup(2)
    page = open_page(replay_page(game, setup, played))
    assert page.locator(".printed:visible").count() == page.locator(".tiles-layer use:visible").count() == 2
    assert page.locator(".first").count() == 0
    assert page.locator(".marks-layer text").all_text_contents() == ["gold", "quiet", "reeds", "gold"]
    assert page.locator(".goal-cards li").count() == 4

    steps = Playback(setup, played).steps
    herd = next(
        paid for turn in played["turns"] for paid in turn.get("payments", ()) if paid["goal"] == "herds"
    )
    cells = {(cell["x"], cell["y"]) for cell in herd["cells"]}
    page.evaluate("show", next(at for at, step in enumerate(steps) if step.lit and step.lit.cells == cells))
    assert f"for herds: a group of {len(cells)} tiles" in page.locator("#story").inner_text()
    assert page.locator(".lit-layer > g:not([hidden]) .network path").get_attribute("d").count("M") == len(
        cells
    )
