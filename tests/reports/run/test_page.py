"""A run's page says only what means something for its game, in tables that fit."""

from functools import cache

import pytest

from tests.reports.tables import table_faults
from tilebalance import compare, load_game, simulate
from tilebalance.analysis.run.study import RunStudy
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.games.files.loading import builtin_names
from tilebalance.reports.run.text import topics
from tilebalance.reports.studies import page_of
from tilebalance.reports.text.numbers import figure


@cache
def report_of(name):
    """Return the page of a built-in game at its most players, with careless play beside greedy play."""
    game = load_game(name)
    return page_of(
        simulate(game, players=game.rules.players[-1], games=200, bots="greedy", check_bots="random")
    )


@pytest.mark.parametrize("name", builtin_names())
@pytest.mark.slow
def test_no_table_is_clipped_or_misaligned(open_page, name):
    assert table_faults(open_page(report_of(name))) == []


@pytest.mark.parametrize(
    ("style", "fault"),
    [("td > .interval { display: inline; }", "zigzags"), ("td { min-width: 200px; }", "phone: clipped")],
)
def test_such_faults_would_be_found(open_page, style, fault):
    page = open_page(report_of("knots"))
    page.add_style_tag(content=style)
    assert any(fault in sentence for sentence in table_faults(page))


def test_a_draft_names_its_wanted_tiles_and_the_kinds_that_pay(open_page):
    plan = Plan(players=2, games=200, bots="greedy")
    result = RunStudy(load_game("kingdomino"), plan, for_report=True).run(Runner())
    page = open_page(page_of(result))
    assert table_faults(page) == []
    offer = page.inner_text("#offer")
    assert "Most wanted" in offer and result[2].demand.least_wanted[0] in offer
    assert all(kind in page.inner_text("#scores") for kind in ("wheat", "forest", "mine"))
    assert "All points come from lands. In a game, a player gets" in topics(result)["Goals"].text


@pytest.mark.parametrize(
    ("words", "game_with", "game_without"),
    [
        ("The shortest game", "knots", "kingdomino"),
        ("Share of points", "guilds", "kingdomino"),
        ("has no rim", "knots", "kingdomino"),
        (" squares", "kingdomino", "guilds"),
        ("the longest run of passes", "rivers-roads-rails", "carcassonne-full"),
        ("The shortest game", "knots", "carcassonne-full"),
        ("Stuck turns", "knots", "carcassonne-full"),
        ("Hands ", "knots", "kingdomino"),
        ("Early jams are", "carcassonne-full", "kingdomino"),
        ("Passes: ", "rivers-roads-rails", "carcassonne"),
    ],
)
def test_what_means_nothing_for_a_game_is_left_out(open_page, words, game_with, game_without):
    def text_of(name):
        page = open_page(report_of(name))
        alternatives = page.eval_on_selector_all("img", "images => images.map((image) => image.alt)")
        return " ".join([page.inner_text("main"), *alternatives])

    assert words in text_of(game_with)
    assert words not in text_of(game_without)


def test_the_chosen_player_count_leaves_no_sentence_about_another(open_page):
    settings = {"goals.guild.points": "100 * tiles + 50 * lanterns"}
    result = simulate(load_game("guilds", settings=settings), players="2,4", games=1000, bots="random")
    page = open_page(page_of(result))
    page.check("#p2")
    paragraphs = " ".join(page.locator("p.further:visible, nav ~ section p:visible").all_inner_texts())
    assert "With 2 players, the goal guild alone decides games" in paragraphs
    assert "4 players" not in paragraphs


def test_a_lone_player_has_one_score_on_the_page_and_in_the_terminal(open_page):
    result = simulate("rivers-roads-rails", players="1,2", games=500, bots="random")
    score = figure("solo_score", result[1].solo_score).number
    assert f"with 1 player is {score}." in topics(result)["Alone"].text
    page = open_page(page_of(result))
    assert f"Score {score}" in page.inner_text(".answers")
    assert not page.locator("#scores").is_visible()  # a race between two has no scores to speak of
    page.check("#p1")
    assert f"is {score}." in page.inner_text("#scores p") and score in page.inner_text("#scores table")


def test_a_folded_table_keeps_its_player_count_on_paper(open_page):
    page = open_page(page_of(compare("knots", "knots", players="2,3", games=100, bots="random")))
    page.emulate_media(media="print")
    assert page.locator("summary:visible").all_inner_texts() == ["2 players", "3 players"]


def test_a_design_is_not_named_for_an_opening_tile_just_like_it(game_of, open_page):
    rows = "harbour,1,a,a,a,a,,yes,9\nbridge,6,a,a,a,a,,,9\nbend,20,a,a,,\n"
    game = game_of(rows, hand=0, draw="before", market=3, ending="all-laid", scoring="points")
    result = simulate(game, players=2, games=200, bots="greedy")
    assert "bridge (" in topics(result)["On offer"].text and "harbour" not in topics(result)["On offer"].text
    offer = open_page(page_of(result)).inner_text("#offer")
    assert "bridge" in offer and "harbour" not in offer


def test_the_only_goal_that_pays_is_not_said_to_decide_games():
    game = load_game("kingdomino", settings={"goals.spare.points": "0"})
    result = simulate(game, players=2, games=300, bots="random")
    assert result[2].goal_separation["lands"].low > 0.9 and not result[2].judgement.deciding_goals
    text = topics(result)["Goals"].text
    assert text == "All points come from lands."  # a warning tells of the goal that can never pay
