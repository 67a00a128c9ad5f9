"""What a run plays besides, when it is for a report."""

import pytest

from tilebalance import load_game, simulate
from tilebalance.analysis.run.study import RunStudy
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.games.files.writing import deck_csv
from tilebalance.reports.studies import page_of

RIVERS = "rivers-roads-rails"


def with_report(game, games, players=4):
    return RunStudy(game, Plan(players, games), for_report=True).run(Runner())


@pytest.fixture(scope="module")
def rivers():
    return with_report(load_game(RIVERS), 20_000)


def test_a_rescue_trial_is_the_deck_with_one_more_tile(rivers, tmp_path):
    trial, rescue = rivers[4].rescue_trials[0], rivers[4].feel.early_jams.rescues[0]
    more = f"{deck_csv(load_game(RIVERS).deck)}new,1,{','.join(rescue.edges)}\n"
    (tmp_path / "more.csv").write_text(more, "utf-8")
    rate = simulate(load_game(RIVERS, deck=tmp_path / "more.csv"), players=4, games=10_000, bots="random")[
        4
    ].early_deadlock_rate.value
    assert abs(trial.early_deadlock_rate.value - rate) < 4 * (rate * (1 - rate) / trial.games) ** 0.5


def test_the_page_names_one_change_and_that_change_helps(rivers):
    assert rivers.remedy.helps and rivers.remedy.assessments.keys() == {"random", rivers.skilled_bots[4]}
    after = simulate(
        load_game(RIVERS, settings=rivers.remedy.settings), players=4, games=10_000, seed=9, bots="random"
    )[4]
    gains = (
        getattr(rivers[4], name).low - getattr(after, name).high
        for name in ("seat_gap", "early_deadlock_rate")
    )
    assert max(gains) > 0.03
    page = page_of(rivers)
    assert ">Helps<" in page and "suggest</span>" in page
    assert rivers[4].rules_decide and "pick the favoured seat" not in page and ">Harms<" not in page


def test_a_missing_tile_that_mends_jams_is_said_to_help(game_of):
    rows = "start,1,,a,,,,yes\nfrom a,0,b,,,a\nb bend,20,b,b,,\nb tee,20,b,b,b,\n"
    result = with_report(game_of(rows, hand=8), 10_000)
    assert result[4].feel.early_jams.rescues[0].name == "from a"
    assert result[4].rescue_trials[0].effect == "rarer"


def test_a_report_plays_a_weak_a_skilled_and_the_games_own_bot(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "knots"\nbot = "casual"\n', "utf-8")
    result = with_report(load_game(tmp_path / "a.toml"), 100, players=2)
    assert list(result.conclusions[0].by_bot) == ["casual", "random", result.skilled_bots[2]]
