"""The pages of every study but `run`."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matplotlib
import pytest

from tests.process import python
from tests.reports.tables import table_faults
from tilebalance import compare, ladder, load_game, sensitivity, suggest, sweep, tune
from tilebalance.reports import studies
from tilebalance.scripts.cli import exit_status

SAVED = Path(__file__).parents[2] / "saved"
IMAGE = "<img src=x onerror=alert(1)>"
FORMULA = "$\\frac$ [bold]x[/]"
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
    "suggest": lambda game: suggest(game, "turns<20", players=2, budget="10k", lock="hand,set_aside"),
    "ladder": lambda game: ladder(game, bots="greedy", games=100),
}


def page_of(result):
    """Return a result's page by way of its saved JSON, which must hold all that the page needs."""
    return studies.page_of(type(result).model_validate_json(json.dumps(result.to_json(), allow_nan=False)))


@pytest.mark.parametrize("name", FINDINGS)
def test_a_page_fits_a_phone_and_keeps_hostile_names_as_text(name, hostile_game, open_page):
    page = open_page(page_of(FINDINGS[name](hostile_game)), width=375)
    assert page.inner_text("h1") == "</title><i>Ropes</i>"
    assert page.locator("i, script, img:not(.plot)").count() == 0
    assert name == "ladder" or (FORMULA if name == "lines" else IMAGE) in page.text_content("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    plots = page.evaluate("[...document.images].map(image => [image.naturalWidth, image.alt.length])")
    assert plots and all(width and alt > 10 for width, alt in plots)
    assert table_faults(page) == []


@pytest.mark.parametrize("folder", sorted(SAVED.glob("*-format-1-goals")), ids=lambda folder: folder.name)
def test_no_table_of_a_game_with_goals_is_clipped_or_misaligned(folder, tmp_path, open_page):
    assert exit_status(["report", str(folder), "--out", str(tmp_path)]) == 0
    assert table_faults(open_page((tmp_path / "report.html").read_text("utf-8"))) == []


def test_a_page_is_built_again_without_the_engine(tmp_path):
    folders = []
    for name in ("compare", "heat maps", "sensitivity", "tune", "suggest", "ladder"):
        folders.append(tmp_path / name)
        folders[-1].mkdir()
    game = load_game("knots-solo")
    results = (
        compare(game, game, games=1),
        sweep(game, ["hand=3,4", "size=40,50", "rotations=4,1"], games=1),
        sensitivity(game, games=1),
        tune(game, "aim_rate>0.9", budget=100),
        suggest(game, "aim_rate>0.9", budget=100, lock="size,hand,set_aside"),
        ladder(game, bots="casual", games=1),
    )
    for folder, result in zip(folders, results, strict=True):
        (folder / "summary.json").write_text(json.dumps(result.to_json()), encoding="utf-8")
    script = (
        "import sys; from tilebalance.scripts.cli import exit_status\n"
        "assert all(exit_status(['report', folder]) == 0 for folder in sys.argv[1:])\n"
        "assert 'numba' not in sys.modules"
    )
    child = python("-c", script, *folders)
    assert not child.communicate()[1] and child.returncode == 0


def statements_of(result):
    """Return the text of the first statement under each label."""
    texts = {}
    for statement in studies.wording_of(result).statements(result):
        texts.setdefault(statement.label, statement.text)
    return texts


def test_a_sweep_names_the_favoured_seats():
    seats = statements_of(sweep("rivers-roads-rails", "size=140,141", players=2, games=4000))["Seats"]
    assert "seat 2 at size=140 and seat 1 at size=141" in seats


def test_a_solo_sweep_shows_the_score():
    result = sweep("knots-solo", "hand=1,8", games=50)
    assert "Solo\nscore" in studies.wording_of(result).table(result).headings
    assert "<th>Solo score" in page_of(result)


def test_a_sensitivity_gives_its_best_swap_in_words(game_of):
    result = sensitivity(game_of("line,20,a,,a,\nfork,2,a,a,,a\nend,6,a,,,\n"), players=2, games=3000)
    assert statements_of(result)["Swap"].startswith("Replace one 'end' with one 'fork': early jams −")


def test_a_tuning_says_that_the_solo_score_fell():
    result = tune("knots-solo", "early_deadlock_rate<0.03", budget="50k")
    assert (1, "solo_score") in result.worse and "Solo score" in statements_of(result)["Worse"]


def test_a_sweeps_table_has_minutes_and_ties_and_a_sensitivity_its_starting_figures():
    page = page_of(sweep("knots", "hand=3,4", players=2, games=50))
    assert "<th>Minutes" in page and "<th>Tied games" in page
    result = sensitivity("pipeworks", players=2, games=50)
    assert f"turns {result.baseline[2].turns.value:.1f}" in statements_of(result)["Your deck"]


def test_plots_drawn_on_several_threads_are_the_same_and_leave_matplotlib_as_it_was():
    result = sweep("knots", "hand=3,4", players=2, games=20)
    settings = dict(matplotlib.rcParams)
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(page_of, [result] * 3))) == 1
    assert dict(matplotlib.rcParams) == settings
