import json
import operator
from collections import Counter

import pandas as pd
import pytest

import tilebalance
from tilebalance import InputError, load_game, replays, simulate
from tilebalance.analysis.simulation.plan import parse_games

PIPES = "bend,30,pipe,pipe,,\nstraight,15,pipe,,pipe,\ntee,15,pipe,pipe,pipe,\n"
POINTS = {"scoring": "points", "close_points.city": 2, "match_points.road": 1, "hand_penalty": 3}


def test_the_figures_are_the_same_on_any_number_of_threads():
    alone, *others = (
        simulate("knots", games=30_000, threads=threads, bots="random") for threads in (1, 2, 7)
    )
    assert all(other.to_json() == alone.to_json() for other in others)
    assert simulate("knots", games=30_000, seed=2, bots="random").results != alone.results


def test_a_run_is_its_replays_added_up():
    game = load_game("knots", settings={"guessing": True, "rope_breaks_ties": False})
    figures = simulate(game, players=3, games=300, seed=5, bots="random")[3]
    games = list(replays(game, range(300), players=3, seed=5))
    results = [replay["result"] for replay in games]
    assert figures.turns.histogram == Counter(result["turns"] for result in results)
    assert figures.tie_rate.value == sum(len(result["winners"]) > 1 for result in results) / 300
    assert figures.early_deadlock_rate.value == sum(result["early"] for result in results) / 300
    assert (
        figures.deadlock_causes["starved"].value
        == sum(result["deadlock"] == "starved" for result in results) / 300
    )
    margins = [high - second for *_, second, high in (sorted(result["scores"]) for result in results)]
    assert figures.winning_margin.histogram == Counter(margins)

    right = 0
    changed = 0
    reds = []
    for replay, result in zip(games, results, strict=True):
        hits = [sum(map(operator.eq, row, replay["colours"])) for row in replay["guesses"]]
        bare = [score - hit for score, hit in zip(result["scores"], hits, strict=True)]
        right += sum(hits)
        changed += [seat + 1 for seat in range(3) if bare[seat] == max(bare)] != result["winners"]
        if "red" in replay["colours"]:
            seat = replay["colours"].index("red")
            reds.append(((seat + 1 in result["winners"]) / len(result["winners"]), result["ropes"][seat]))
    red = next(colour for colour in figures.colours if colour.name == "red")
    assert (red.win_share.value, red.rope.value) == pytest.approx(tuple(pd.DataFrame(reds).mean()))
    assert (figures.right_guess_rate.value, figures.guesses_decide_rate.value) == pytest.approx(
        (right / 1800, changed / 300)
    )


def test_points_add_up_to_the_scores():
    game = load_game(
        "carcassonne", settings=POINTS | {"hand": 2, "players": 2, "ending": "out", "draw": "refill"}
    )
    figures = simulate(game, games=500, bots="random")[2]
    assert sum(part.value for part in figures.points.values()) == pytest.approx(
        sum(score.value for score in figures.score)
    )
    assert figures.points["hands"].value < 0 == figures.points["tiles"].value < figures.points["closes"].value


def test_it_names_the_tiles_that_fit_nowhere():
    figures = simulate("carcassonne", games=1000, bots="random")[1]
    discarded = [
        {event["discard"] for turn in game["turns"] for event in turn["events"] if "discard" in event}
        for game in replays("carcassonne", range(1000))
    ]
    assert figures.discard_rate.value == sum(map(bool, discarded)) / 1000 > 0
    commonest = figures.discards[0]
    assert commonest.rate.value == sum(commonest.name in names for names in discarded) / 1000


def test_colours_are_fair_until_the_deck_leans_to_one():
    assert simulate("knots", players=4, bots="random")[4].verdicts.colours == "fair"
    leaning = load_game("knots", settings={"count.red bend": 8})
    result = simulate(leaning, players=4, games=10_000, bots="random")
    assert result[4].verdicts.colours == "unfair"
    assert set(result.colours.set_index("colour")[["win_share", "rope"]].idxmax()) == {"red"}


def test_verdicts_that_have_no_meaning_are_not_given(game_of):
    unscored = simulate(game_of(PIPES, scoring="none"), players=3, games=100, bots="random")[3]
    assert (unscored.verdicts.seats, unscored.tie_rate.low, unscored.seat_gap.high) == (None, 1, 0)
    last_round = game_of(PIPES, ending="last-round", draw="before")
    endless = simulate(last_round, players=2, games=100, bots="random")[2]
    assert (endless.verdicts.early_deadlocks, endless.deadlock_rate.high) == ("impossible", 0)


@pytest.mark.parametrize(
    ("rows", "settings"),
    [
        ("lone,1,a,,,\n", {"hand": 0, "draw": "before", "ending": "all-laid"}),
        ("blank,30,,,,\n", {}),
        (PIPES, {"table": "1x1", "stuck": "discard"}),
        ("a,10,a,a,,\nb,10,b,b,c,d\n", {"scoring": "longest-rope", "guessing": True, "players": "1-2"}),
    ],
)
@pytest.mark.parametrize("games", [1, 2, 40])
def test_nothing_is_ever_nan(game_of, rows, settings, games):
    result = simulate(game_of(rows, **settings), games=games, bots="random")
    json.dumps(result.to_json(), allow_nan=False)
    summary = result.summary
    assert summary.value.between(summary.low, summary.high).all()


def test_an_example_says_who_had_which_colour_and_when_the_table_died(game_of):
    for example in simulate("knots", players=3, games=50, bots="random")[3].examples:
        assert example.colours == next(replays("knots", [example.number], players=3))["colours"]
    dead = simulate(game_of("cap,60,a,,,\n", draw="before"), players=2, games=5, bots="random")[2].examples[0]
    assert (dead.tiles_laid, dead.last_lay, dead.is_long_dead) == (1, 1, True) and dead.turns > 40
    assert not simulate("carcassonne", games=5, bots="random")[1].examples[0].is_long_dead


def test_data_frames_are_tidy():
    result = simulate("knots", players="2,4", games=200, bots="random")
    assert list(result.summary) == ["players", "bots", "games", "figure", "of", "value", "low", "high"]
    assert not result.summary.duplicated(["players", "figure", "of"]).any()
    assert result.seats.groupby("players").win_share.sum().tolist() == pytest.approx([1, 1])
    lengths = result.histograms.query("figure == 'turns'")
    assert lengths.groupby("players")["count"].sum().tolist() == [200, 200]
    assert (len(result.colours), len(result.designs)) == (2 * 4, 2 * 28)


def test_precision_fixes_the_games_beforehand():
    for figures in simulate("knots", players="2,4", precision=0.02, bots="random").results:
        for figure in (figures.seat_gap, figures.colour_gap, figures.tie_rate, *figures.win_share):
            assert max(figure.high - figure.value, figure.value - figure.low) <= 0.02


def test_requirements_tell_failed_from_undecided():
    texts = ["turns=30..35", "deadlock_rate<10%", "tie_rate<0.115"]
    result = simulate("knots", players=2, games=2000, require=texts, bots="random")
    met, failed, undecided = result.requirements
    assert (met.status, failed.status, undecided.status) == ("met", "failed", "undecided")
    assert undecided.games_needed > 2000 and failed.games_needed is None


@pytest.mark.parametrize("text", ["100000", "100k", "0.1M", "1e5", "100,000", "100_000", 1e5])
def test_ways_to_write_a_number_of_games(text):
    assert parse_games(text) == 100_000


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        *(({"games": games}, "--games") for games in (0, -5, "1.5", "many", "100.000", "1,5k", "1e99")),
        ({"games": 5, "precision": 0.1}, "Give one of them"),
        ({"precision": 0}, "--precision"),
        ({"seed": -1}, "--seed"),
        ({"threads": 0}, "--threads"),
        ({"players": 1}, "knots-solo"),
        ({"players": 13}, "limit of 12"),
        ({"bots": "gredy"}, "Did you mean 'greedy'"),
        ({"bots": "lookahead:0"}, "budget"),
        ({"bots": "greedy,random", "players": 3}, "3 seats"),
        ({"require": ["seat_gp<1"]}, "Did you mean 'seat_gap'"),
        ({"require": ["aim_rate>0.1"]}, "knots-tied"),
        ({"require": ["turns=9..1"]}, "wrong way round"),
        ({"save_games": "games.xls"}, ".parquet"),
    ],
)
def test_bad_options_are_refused_by_name(options, complaint):
    with pytest.raises(InputError, match=complaint):
        simulate("knots", **options)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_saved_games_are_the_games_of_the_figures(game_of, tmp_path, suffix):
    game = game_of("a,20,@red,@red,blue,\nb,20,blue,@red,green,green\n", "knots")
    path = tmp_path / f"games.{suffix}"
    result = simulate(game, players="2,3", games=20_000, save_games=path, bots="random")
    table = pd.read_csv(path, low_memory=False) if suffix == "csv" else pd.read_parquet(path)
    for players, games in table.groupby("players"):
        assert games.number.tolist() == list(range(20_000))
        assert games.win_2.mean() == pytest.approx(result[players].win_share[1].value)
        assert games.early.mean() == result[players].early_deadlock_rate.value
        assert games.score_3.isna().all() == (players == 2)
    assert set(table.colour_1) == {"blue", "green", "'@red" if suffix == "csv" else "@red"}


def test_saved_games_never_replace_the_deck_list(game_of, tmp_path):
    with pytest.raises(InputError, match="own files"):
        simulate(game_of(PIPES), save_games=tmp_path / "deck.csv", bots="random")


def test_every_public_name_loads():
    assert all(getattr(tilebalance, name).__name__ == name for name in tilebalance.__all__)
