"""The pages of compare, sweep, sensitivity, tune and ladder."""

import json

import pytest

from tests.process import python
from tilebalance import compare, ladder, load_game, sensitivity, sweep, tune
from tilebalance.reports.compare.text import compare_lines
from tilebalance.reports.ladder.text import ladder_lines
from tilebalance.reports.sensitivity.text import sensitivity_lines
from tilebalance.reports.sweep.text import sweep_lines, sweep_table
from tilebalance.reports.tune.text import tune_lines
from tilebalance.scripts.commands.report import PAGES

IMAGE, FORMULA = "<img src=x onerror=alert(1)>", "$\\frac$ [bold]x[/]"
FINDINGS = {
    "compare": lambda game: compare(
        game, game.with_settings({f"count.{IMAGE}": 2, "hand": 2}), game, games=500
    ),
    "lines": lambda game: sweep(
        game, {f"count.{FORMULA}": ["-7", "-6", "+0", "+9"]}, games=200, require=["turns>9"]
    ),
    "heat maps": lambda game: sweep(game, {f"count.{IMAGE}": [1, 9], "hand": [0, 2, 14]}, games=200),
    "sensitivity": lambda game: sensitivity(game, players=2, games=500),
    "tune": lambda game: tune(game, "turns=5..9", players=2, budget="20k", vary="size=24,30"),
    "ladder": lambda game: ladder(game, bots="greedy", games=100),
}


def page_of(found, folder):
    """Through the saved JSON, which must hold all that the page needs."""
    (folder / "summary.json").write_text(json.dumps(found.to_json(), allow_nan=False), encoding="utf-8")
    return PAGES[found.kind](folder / "summary.json")


@pytest.mark.parametrize("name", FINDINGS)
def test_a_page_fits_a_phone_and_keeps_hostile_names_as_text(name, hostile_game, open_page, tmp_path):
    page = open_page(page_of(FINDINGS[name](hostile_game), tmp_path), width=375)
    assert page.inner_text("h1") == "</title><i>Ropes</i>"
    assert page.locator("i, script, img:not(.plot)").count() == 0
    assert name == "ladder" or (FORMULA if name == "lines" else IMAGE) in page.text_content("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    plots = page.evaluate("[...document.images].map(image => [image.naturalWidth, image.alt.length])")
    assert plots and all(width and alt > 10 for width, alt in plots)


def test_a_page_is_built_again_without_the_engine(tmp_path):
    folders = []
    for name in ("compare", "heat maps", "sensitivity", "tune", "ladder"):
        folders.append(tmp_path / name)
        folders[-1].mkdir()
    game = load_game("knots-solo")
    found = (
        compare(game, game, games=1),
        sweep(game, ["hand=3,4", "size=40,50", "rotations=4,1"], games=1),
        sensitivity(game, games=1),
        tune(game, "aim_rate>0.9", budget=100),
        ladder(game, bots="casual", games=1),
    )
    for folder, one in zip(folders, found, strict=True):
        (folder / "summary.json").write_text(json.dumps(one.to_json()), encoding="utf-8")
    script = (
        "import sys; from tilebalance.scripts.cli import exit_status\n"
        "assert all(exit_status(['report', folder]) == 0 for folder in sys.argv[1:])\n"
        "assert 'numba' not in sys.modules"
    )
    child = python("-c", script, *folders)
    assert not child.communicate()[1] and child.returncode == 0


def said(lines):
    return {line.label: line.text for line in reversed(list(lines))}


def test_a_sweep_names_the_favoured_seats_and_claims_no_effect_that_is_not_there():
    seats = said(sweep_lines(sweep("rivers-roads-rails", "size=140,141", players=2, games=8000)))["Seats"]
    assert "seat 2 at size=140 and seat 1 at size=141" in seats
    flat = said(sweep_lines(sweep("knots", "seconds_per_turn=5,50", players=2, games=500)))
    assert "Moves" not in flat and "turns" in flat["Flat"]


def test_a_sensitivity_gives_its_best_swap_in_words(game_of):
    found = sensitivity(game_of("line,20,a,,a,\nfork,2,a,a,,a\nend,6,a,,,\n"), players=2, games=3000)
    assert said(sensitivity_lines(found))["Swap"].startswith(
        "Replace one 'end' with one 'fork': early jams −"
    )


def test_a_ladder_says_when_the_seat_outweighs_skill(game_of):
    found = ladder(game_of("all,42,a,a,a,a\n", "rivers-roads-rails"), players=2, bots="greedy", games=200)
    text = said(ladder_lines(found))["2 players"]
    assert text.startswith("Mostly the seat. Among greedy players seat 2 wins 100%") and "luck" not in text
    assert text.endswith("the seat outweighs skill.")


def test_a_sweep_does_not_favour_rules_that_only_hide_the_jams():
    found = sweep("knots", "draw=refill,when-stuck", players=2, games=2000)
    assert found.points[1].results[0].deadlock_rate.high == 0
    assert "draw=refill looks best" in said(sweep_lines(found))["Next"]


def test_a_solo_sweep_shows_the_score_and_goes_by_it(tmp_path):
    found = sweep("knots-solo", "hand=1,8", bots="greedy", games=500)
    low, high = (point.results[0].score[0] for point in found.points)
    assert found.summary["solo_score"].tolist() == [low.value, high.value] and low.high < high.low
    assert "Solo score" in sweep_table(found)[0] and "<th>Solo score" in page_of(found, tmp_path)
    assert "hand=8 has the highest score" in said(sweep_lines(found))["Next"]
    assert "size=10" not in said(sweep_lines(sweep("knots-solo", "size=10,30,49", games=500)))["Next"]


def test_a_sweep_takes_neither_a_lone_player_nor_ties_for_fairness(game_of):
    assert "players=1" not in said(sweep_lines(sweep("knots", "players=1..3", games=300)))["Next"]
    game = game_of("all,41,a,a,a,a\n", equal_turns=True)
    lines = said(sweep_lines(sweep(game, "hand=3,4", players=2, games=100)))
    assert (
        "Most games are tied at 2 points" in lines["Ties"] and "100% of its games are tied" in lines["Next"]
    )


def test_too_few_games_are_not_called_the_same():
    lines = said(compare_lines(compare("knots", "rivers-roads-rails", players=2, games=10)))
    assert "Same" not in lines and "too few" in lines["Unsure"]


def test_a_tuning_says_that_the_solo_score_fell():
    found = tune("knots-solo", "early_deadlock_rate<0.03", budget="50k")
    assert (1, "solo_score") in found.worse
    assert any(line.label == "Worse" and "Solo score" in line.text for line in tune_lines(found))


def test_a_tuning_names_a_verdict_that_is_now_bad_and_what_it_cannot_rule_out():
    def lines(budget, settings):
        return said(tune_lines(tune("knots", "turns>1", players=2, budget=budget, **settings)))

    skewed = lines("60k", {"bounds": "red bend=8..8", "lock": "blue bend"})
    assert skewed["Colours"].startswith("Now unfair") and "--target on colour_gap" in skewed["Colours"]
    few = lines(1000, {"bounds": "four knots=1..1"})
    assert "colour gap (up to" in few["Unsure"] and "No worse" not in few | skewed


def test_a_tuning_that_cannot_level_the_seats_points_to_what_can():
    *_, advice = tune_lines(found := tune("rivers-roads-rails", "seat_gap<0.03", players=4, budget="20k"))
    assert not found.met and "deck size and tie rule" in advice.text
