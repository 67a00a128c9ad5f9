"""The pages of run, replay and check, in a browser."""

import base64
import itertools
import re
from xml.etree import ElementTree

import pytest

from tilebalance import load_game, replay, simulate
from tilebalance.reports.check.page import deck_page
from tilebalance.reports.replay.page import replay_page
from tilebalance.reports.studies import page_of
from tilebalance.reports.text.numbers import figure

PHONE = 360

# Pictures that did not load or have no text alternative, and references to drawings that are not there.
BROKEN = """() => [
    ...[...document.images].filter((image) => !image.naturalWidth || image.alt.length < 20),
    ...[...document.querySelectorAll("use")].filter((use) => !document.querySelector(use.href.baseVal)),
].map((part) => part.outerHTML.slice(0, 200))"""


def check_whole(page):
    """Check that nothing on the page is broken, and that it does not scroll sideways."""
    assert page.evaluate(BROKEN) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def page_of_replay(game, number, players):
    """Play one game, and return its replay and its page."""
    played = replay(game, number, players=players, legal=True)
    return played, replay_page(game, game.setup(players), played)


@pytest.fixture(scope="module")
def rivers():
    result = simulate("rivers-roads-rails", players="1,2,4", games=1500)
    return result, page_of(result)


@pytest.mark.parametrize(
    ("name", "settings", "shown", "left_out"),
    [
        ("knots", {"guessing": True}, ["Are the colours fair?", "Do the guesses matter?"], []),
        ("knots", {"draw": "before"}, ["cannot deadlock"], ["How games end"]),
        ("knots-solo", {}, ["the aim is met"], ["seat"]),
        ("carcassonne", {}, ["Tiles that cannot be laid", "cloister"], ["seat"]),
        ("pipeworks", {}, ["points, closed routes", "winning margin"], []),
        ("caravans", {"scoring": "none"}, ["How long does it last?"], ["seat", "fair", "winning"]),
        ("courtyard", {"table": "1x1"}, ["0 turns"], []),
    ],
)
def test_a_report_has_the_parts_that_its_rules_call_for(open_page, name, settings, shown, left_out):
    game = load_game(name, settings=settings)
    page = open_page(page_of(simulate(game, players=game.rules.players[0], games=400, bots="random")), PHONE)
    check_whole(page)
    text = page.inner_text("body").lower()
    assert [words for words in shown if words.lower() not in text] == []
    assert [words for words in left_out if words.lower() in text] == []


def test_the_top_screen_answers_for_each_player_count(open_page, rivers):
    result, html = rivers
    page = open_page(html)
    check_whole(page)
    second_row = page.locator(".answers tbody tr").nth(1).inner_text()
    skilled = result.skilled(2)
    assert f"{skilled.turns.value:.0f} turns" in second_row
    assert f"{result[2].early_deadlock_rate.value:.0%} of games jam early" in second_row
    assert f"the seat gap is {figure('seat_gap', result[2].seat_gap).value}" in second_row
    assert f"--bot {skilled.bot} --number" in page.inner_text("#games")
    assert page.locator("#verdicts .command").bounding_box()["y"] < page.viewport_size["height"]
    assert result.origin in page.inner_text("#verdicts")


def test_choosing_a_player_count_and_printing_need_no_javascript(open_page, rivers):
    page = open_page(rivers[1], java_script_enabled=False)
    assert page.locator("#jams h3:visible").all_inner_texts() == ["Why games jam early with 4 players"]
    page.check("#p2")
    page.emulate_media(media="print")
    assert page.locator("#jams h3:visible").all_inner_texts() == ["Why games jam early with 2 players"]
    assert page.locator("#games svg.table:visible").count() >= 2
    assert page.locator("#deck li .tile:visible").count() == 52
    assert not page.locator("nav").is_visible()


def test_a_partial_run_still_makes_a_page(open_page, rivers):
    bare = rivers[0][2].model_copy(update={"feel": None, "examples": []})
    page = open_page(page_of(rivers[0].model_copy(update={"partial": True, "results": [bare]})))
    check_whole(page)
    assert "--resume" in page.inner_text("#verdicts")
    assert page.locator("#deck li .tile").count() == 52


def test_a_thousand_designs_and_twelve_players_stay_usable(open_page, tmp_path):
    faces = itertools.islice(itertools.product("abcdef", repeat=4), 1000)
    rows = [f"tile {number},1,{','.join(face)}" for number, face in enumerate(faces)]
    (tmp_path / "big.csv").write_text(
        "\n".join(["name,count,north,east,south,west", *rows]), encoding="utf-8"
    )
    game = load_game(tmp_path / "big.csv", settings={"players": 12, "rotations": 1})
    html = page_of(simulate(game, games=2, bots="random"))
    assert len(html.encode()) < 3_000_000
    page = open_page(html, PHONE)
    check_whole(page)
    assert page.locator("#deck .cards > li").count() == 1000
    assert page.locator("#deck details .cards > li").count() > 900


def test_names_stay_text_on_every_page(open_page, hostile_game):
    report = page_of(simulate(hostile_game, players=2, games=300, bots="random"))
    for html in (report, deck_page(hostile_game, []), page_of_replay(hostile_game, 0, 2)[1]):
        page = open_page(html, PHONE)
        check_whole(page)
        assert page.inner_text("h1") == "</title><i>Ropes</i>"
        assert page.locator("i, img:not(.plot)").count() == 0
        text = page.text_content("main")
        names = [row.name for row in hostile_game.deck.rows] + hostile_game.deck.kinds
        assert [name for name in names if name not in text] == []


def test_names_stay_text_in_plots(open_page, hostile_game):
    page = open_page(page_of(simulate(hostile_game, players=2, games=50, bots="random")))
    address = page.get_attribute('img[alt*="colour"]', "src")
    labels = set(ElementTree.fromstring(base64.b64decode(address.partition(",")[2])).itertext())
    assert {"<i>$x^$", "河川 שלום"} <= labels


def test_what_the_top_screen_says_of_ties_colours_and_rules_left_out(open_page, tmp_path):
    rules = 'extends = "knots"\nleft_out = ["<i>Mills</i> give a turn"]\n[rules]\nties = "later-seat"\n'
    (tmp_path / "game.toml").write_text(rules, "utf-8")
    result = simulate(tmp_path / "game.toml", players=2, games=100, bots="random", check_bots="greedy")
    page = open_page(page_of(result), PHONE)
    check_whole(page)
    assert "<i>Mills</i> give a turn" in page.inner_text("#verdicts")
    assert f"Seat 2 had {result[2].examples[0].colours[1]}" in page.inner_text("#games")
    assert "Seat gap" in page.inner_text("#players")
    assert not re.findall(r"(?:gap|advantage)[^.]{0,30}\d points", page.text_content("main"))


def test_a_game_of_ties_is_nowhere_called_fair(open_page, game_of):
    result = simulate(game_of("cross,61,a,a,a,a\n", equal_turns=True), players=2, games=1000, bots="random")
    page = open_page(page_of(result))
    badges = page.locator(".badge").all_inner_texts()
    assert "Tied" in badges and "Fair" not in badges
    assert not page.inner_text("#fairness p").startswith("Fair")
