from tilebalance import load_game, simulate
from tilebalance.analysis.run.study import RunStudy
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.games.files.writing import deck_csv

RIVERS = "rivers-roads-rails"


def with_report(game, games):
    return RunStudy(game, Plan(players=4, games=games), for_report=True).run(Runner())


def test_a_tile_that_opens_jams_and_causes_more_is_said_to_harm(tmp_path):
    rivers = load_game(RIVERS)
    result = with_report(rivers, 100_000)
    trial, rescue = result[4].rescue_trials[0], result[4].feel.early_jams.rescues[0]
    (tmp_path / "more.csv").write_text(f"{deck_csv(rivers.deck)}new,1,{','.join(rescue.edges)}\n", "utf-8")
    truth = simulate(load_game(RIVERS, deck=tmp_path / "more.csv"), players=4, games=50_000)[4]
    rate = truth.early_deadlock_rate.value
    assert abs(trial.early_deadlock_rate.value - rate) < 4 * (rate * (1 - rate) / trial.games) ** 0.5
    assert trial.effect == "commoner"


def test_a_missing_tile_that_mends_jams_is_said_to_help(game_of):
    rows = "start,1,,a,,,,yes\nfrom a,0,b,,,a\nb bend,20,b,b,,\nb tee,20,b,b,b,\n"
    result = with_report(game_of(rows, hand=8), 10_000)
    assert result[4].feel.early_jams.rescues[0].name == "from a"
    assert result[4].rescue_trials[0].effect == "rarer"


def test_the_greedy_check_shrinks_where_greedy_has_many_moves_to_weigh():
    wide = load_game("carcassonne", settings={"players": 4, "hand": 5, "draw": "refill"})
    usual, fewer = (with_report(game, 20_000).bot_checks[0].games for game in (load_game("knots"), wide))
    assert usual == 200 and 50 <= fewer < 100
