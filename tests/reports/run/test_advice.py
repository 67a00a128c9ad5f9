"""Advice is followed here as a designer would, and must do what it says."""

import json

import pytest

from tilebalance import load_game, simulate
from tilebalance.analysis.run.study import Run
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.games.files.writing import deck_csv
from tilebalance.reports.run.advice import levelling_step, next_steps
from tilebalance.reports.run.page import run_page
from tilebalance.reports.run.text import changes_made, findings, headline
from tilebalance.reports.text.verdicts import jam_answer, length_answer, seat_answer
from tilebalance.scripts.cli import exit_status

RIVERS = "rivers-roads-rails"
CROSSES = "cross,61,a,a,a,a\n"


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def follow(step, games):
        assert exit_status([*step.command, "--games", str(games), "--json", "--no-report"]) == 0
        return json.loads(capsys.readouterr().out)

    return follow


def step_for(result, words):
    return next(step for step in next_steps(result) if words in " ".join(step.command))


def with_report(game, games):
    with Runner() as runner:
        return Run(game, Plan(players=4, games=games), for_report=True).play(runner)


def test_a_tile_that_opens_jams_and_causes_more_is_said_to_harm(tmp_path):
    rivers = load_game(RIVERS)
    result = with_report(rivers, 100_000)
    trial, rescue = result[4].rescue_trials[0], result[4].feel.early_jams.rescues[0]
    (tmp_path / "more.csv").write_text(f"{deck_csv(rivers.deck)}new,1,{','.join(rescue.edges)}\n", "utf-8")
    truth = simulate(load_game(RIVERS, deck=tmp_path / "more.csv"), players=4, games=50_000)[4]
    rate = truth.early_deadlock_rate.value
    assert abs(trial.early_deadlock_rate.value - rate) < 4 * (rate * (1 - rate) / trial.games) ** 0.5
    assert trial.effect == "commoner" and ">Harms<" in run_page(result)


def test_a_missing_tile_that_mends_jams_is_said_to_help(game_of):
    rows = "start,1,,a,,,,yes\nfrom a,0,b,,,a\nb bend,20,b,b,,\nb tee,20,b,b,b,\n"
    result = with_report(game_of(rows, hand=8), 10_000)
    assert result[4].feel.early_jams.rescues[0].name == "from a"
    assert result[4].rescue_trials[0].effect == "rarer"


def test_the_greedy_check_shrinks_where_greedy_has_many_moves_to_weigh():
    wide = load_game("carcassonne", settings={"players": 4, "hand": 5, "draw": "refill"})
    usual, fewer = (with_report(game, 20_000).bot_checks[0].games for game in (load_game("knots"), wide))
    assert usual == 200 and 50 <= fewer < 100


def test_no_bonus_is_advised_where_one_point_would_overshoot(follow):
    result = simulate(RIVERS, players=4, games=10_000)
    assert not any("bonus" in " ".join(step.command) for step in next_steps(result))
    gaps = [one["results"][0]["seat_gap"] for one in follow(step_for(result, "sweep"), 20_000)["points"]]
    assert min(gap["high"] for gap in gaps) < result[4].seat_gap.low


def test_a_bonus_is_advised_where_it_can_level_the_seats(follow):
    result = simulate(load_game("knots", settings={"bonus.1": 3}), players=2, games=2000)
    assert changes_made(result) == "With bonus.1=3"
    points = follow(step_for(result, "bonus.2="), 2000)["points"]
    assert min(point["results"][0]["seat_gap"]["low"] for point in points) == 0


def test_a_game_of_ties_is_not_just_called_fair(game_of):
    result = simulate(game_of(CROSSES, equal_turns=True), players=2, games=1000)
    assert result[2].verdicts.seats == "fair" and seat_answer(result[2])[:2] == ("unsure", "Tied")
    assert "Most games are tied." in headline(result) and "Ties" in findings(result)


def test_rules_that_cannot_deadlock_do_not_hide_a_dead_table(game_of):
    rules = {"ending": "last-round", "draw": "before"}
    dead, lively = (
        simulate(game_of(rows, **rules), players=2, games=100) for rows in ("cap,40,a,,,\n", CROSSES)
    )
    assert jam_answer(dead[2])[:2] == ("bad", "Stuck") and "Players are often stuck." in headline(dead)
    assert jam_answer(lively[2])[:2] == ("good", "Impossible")
    assert "stuck_turns<" in step_for(dead, "tune").command[-1]


def test_a_mean_outside_the_usual_range_is_explained(game_of):
    figures = simulate(game_of("cross,55,a,a,a,a\ncap,6,a,,,\n", hand=1), players=2, games=4000)[2]
    figures = figures.model_copy(update={"turns": figures.turns.model_copy(update={"value": 50.0})})
    assert length_answer(figures).detail.endswith("a few far fewer.")


def test_the_games_advised_for_a_gap_of_pure_noise_bring_it_within_the_tolerance():
    result = simulate("knots", players=2, games=500, seed=7)
    command = step_for(result, "--games").command
    after = simulate("knots", players=2, games=command[command.index("--games") + 1], seed=7)[2]
    assert after.seat_gap.high - after.seat_gap.value < 0.02


def test_one_point_of_bonus_is_advised_where_it_is_the_cure():
    result = simulate(load_game("knots", settings={"bonus.2": 1}), players=2, games=20_000)
    assert levelling_step(result, result[2]).command[-1].startswith("bonus.1=0,1,")


def test_ties_at_one_count_do_not_hide_the_seats_at_another(game_of):
    result = simulate(game_of("cross,64,a,a,a,a\n", equal_turns=True), players="2,3", games=200)
    texts = [step.text for step in next_steps(result)]
    assert any(text.startswith("Most games with 3 players are tied") for text in texts)
    assert any("favoured seat" in text and "with 2 players" in text for text in texts)


def test_a_table_that_never_fills_still_jams(game_of):
    result = simulate(game_of("cap,500,a,,,\n", table="3x3"), players=2, games=100)
    assert not any("early_below" in " ".join(step.command) for step in next_steps(result))
