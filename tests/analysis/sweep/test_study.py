import pytest

from tilebalance import InputError, load_game, simulate, sweep
from tilebalance.analysis.simulation.variations import SettingsGrid
from tilebalance.games.arguments import arguments_with
from tilebalance.games.rules.settings import parse_settings
from tilebalance.kernels.native.library import on_compiling
from tilebalance.reports.sweep import text

KNOTS = load_game("knots")
RIVERS = "rivers-roads-rails"


def screen(game, vary, **options):
    """Sweep under random play alone, since these tests are not about skill."""
    return sweep(game, vary, **{"bots": "random", **options})


def words_of(result):
    return {statement.label: statement.text for statement in text.statements(result)}


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("hand=2..4", [2, 3, 4]),
        ("hand=7, 2..3,7", [7, 2, 3]),
        ("size=40..61:10", [40, 50, 60]),
        ("early_below=0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("bonus.1=-1..1", [-1, 0, 1]),
        ("count.red bend=-1..1", ["-1", "+0", "+1"]),
        ("count.red bend=-1,+0,1", ["-1", "+0", 1]),
        ("count.red bend=0..2", [0, 1, 2]),
        ("guessing=true,false", [True, False]),
        ("table=9x9,unbounded", ["9x9", "unbounded"]),
    ],
)
def test_values_are_read_and_written_back(typed, values):
    grid = SettingsGrid.parse(typed, KNOTS)
    assert list(grid.values.values()) == [values]
    assert SettingsGrid.parse(grid.options()[1], KNOTS) == grid


@pytest.mark.parametrize(
    ("vary", "mend"),
    [
        ([], "something to vary"),
        ("hand", "KEY=VALUES"),
        ("hnad=1,2", "Did you mean 'hand'"),
        ("hand=5..2", "lower end first"),
        ("hand=1..5:0", "not a range"),
        ("keep_open=off,evry-end", "--vary: keep_open"),
        ("count.purple=1,2", "no row"),
        ("hand=1..999999999", "limit"),
        (["hand=1..99", "size=1..99"], "9,801 combinations"),
        (["hand=1", "hand=2"], "twice"),
        ("hand=40,50", "no point of this sweep can be played"),
    ],
)
def test_bad_grids_are_refused_before_playing(vary, mend):
    with pytest.raises(InputError, match=mend):
        screen(KNOTS, vary)


def test_a_point_is_the_run_with_its_settings_and_none_compiles():
    alone = simulate(
        KNOTS.with_settings({"hand": 3, "keep_open": "one-end"}), players=2, games=300, seed=5, bots="random"
    )
    with on_compiling(lambda: pytest.fail("a point compiled an engine")):
        result = screen(
            KNOTS, {"hand": range(2, 4), "keep_open": ["off", "one-end"]}, players=2, games=300, seed=5
        )
    assert result.to_json()["points"][3]["settings"] == {"hand": 3, "keep_open": "one-end"}
    assert result.points[3].results[0].estimates() == alone[2].estimates()
    assert result.summary[["hand", "keep_open", "turns"]].values.tolist()[3] == [
        3,
        "one-end",
        alone[2].turns.value,
    ]


def test_what_cannot_be_played_is_marked_and_the_rest_goes_on():
    result = screen(KNOTS, "hand=-1,0,4,13,30", players="2,4", games=100)
    assert [[figures.players for figures in point.results] for point in result.points] == [
        [],
        [],
        [2, 4],
        [2],
        [],
    ]
    assert [bool(point.unplayable) for point in result.points] == [True, True, False, False, True]
    assert "too few tiles" in result.points[3].skipped[0].text
    assert result.summary["unplayable"].notna().sum() == 3


def test_the_favoured_seat_follows_the_size_of_the_deck():
    result = screen(RIVERS, "size=139..142", players=4, games=3000)
    assert result.summary["best_seat"].tolist() == [3, 4, 1, 2] and result.findings.favourite_moves == [4]
    assert result.counts.groupby("size")["copies"].sum().tolist() == [139, 140, 141, 142]


def test_each_point_is_judged_against_the_requirements():
    result = screen(KNOTS, "bonus.1=0,3", players=2, games=2000, require=["seat_gap<0.2"])
    assert result.summary["seat_gap<0.2"].tolist() == ["met", "failed"] and not result.met


def test_the_player_count_can_be_varied():
    result = screen(KNOTS, "players=2..5", games=50)
    assert [[figures.players for figures in point.results] for point in result.points] == [[2], [3], [4], []]


def test_a_python_range_with_a_sign_is_all_changes():
    result = screen(KNOTS, {"count.red bend": range(-2, 3)}, players=2, games=1)
    assert result.summary["tiles"].tolist() == [47, 48, 49, 50, 51]


def test_a_count_without_a_sign_is_a_count_even_among_changes():
    result = screen(KNOTS, "count.red bend=-1,+0,2", players=2, games=1)
    assert result.summary["tiles"].tolist() == [48, 49, 47]
    assert [notice.code for notice in result.warnings] == ["mixed-counts"]


def test_a_requirement_is_not_met_where_players_who_were_asked_for_cannot_play():
    asked = {"games": 50, "require": ["turns>1"]}
    result = screen(KNOTS, "hand=4,13", players="2,4", **asked)
    assert [(point.met, point.missing) for point in result.points] == [(True, []), (False, [4])]
    assert result.met and screen(KNOTS, "hand=4,13", players=4, **asked).met  # it is left out, either way
    assert not screen(KNOTS, "hand=13,14", players="2,4", **asked).met


@pytest.mark.parametrize(
    ("settings", "value"),
    [
        ({"count.red bend": "+2"}, "+1"),
        ({"count.red bend": "+2"}, "-3"),
        ({"count.red bend": 2, "count.*bend": "+1"}, "-1"),
        ({"count.red bend": 2, "count.*bend": "+1"}, 7),
    ],
)
def test_a_points_command_loads_its_deck(settings, value):
    game = KNOTS.with_settings(settings)
    point = {"count.red bend": value}
    words = arguments_with(game.arguments, point)
    assert load_game(words[0], settings=parse_settings(words[2::2])).deck == game.with_settings(point).deck


def best_of(result):
    return result.points[result.to_json()["findings"]["best"]["point"]].settings


def test_only_figures_that_move_have_a_clear_range():
    assert not any(screen(KNOTS, "seconds_per_turn=5,50", players=2, games=500).findings.ranges.values())
    turns = screen(KNOTS, "size=49,70,40", players=2, games=500).findings.ranges["turns"]
    assert (turns.lowest.settings, turns.highest.settings) == ({"size": 40}, {"size": 70})


def test_the_best_point_does_not_only_hide_the_jams():
    result = screen(KNOTS, "draw=refill,when-stuck", players=2, games=2000)
    assert result.points[1].results[0].deadlock_rate.high == 0 and best_of(result) == {"draw": "refill"}


def test_a_solo_sweep_goes_by_the_score_of_games_that_are_not_cut_short():
    result = screen("knots-solo", "hand=1,8", bots="greedy", games=500)
    assert (best_of(result), result.findings.best.by) == ({"hand": 8}, "score")
    assert best_of(screen("knots-solo", "size=10,30,49", games=500)) != {"size": 10}


def test_neither_a_lone_player_nor_ties_are_taken_for_fairness(game_of):
    assert best_of(screen(KNOTS, "players=1..3", games=300)) != {"players": 1}
    result = screen(game_of("all,41,a,a,a,a\n", equal_turns=True), "hand=3,4", players=2, games=100)
    assert [(fault.question, fault.verdict) for fault in result.findings.best.faults] == [("seats", "tied")]


def test_the_best_point_is_said_to_be_unfair_if_it_is():
    result = screen(RIVERS, "hand=4,5", players=2, games=2000)
    assert [fault.verdict for fault in result.findings.best.faults] == ["unfair", "common"]


def test_the_designers_own_point_is_marked_and_a_best_that_beats_it_is_clear():
    result = screen(KNOTS.with_settings({"bonus.1": 3}), "bonus.1=0,3,6", players=2, games=1000)
    assert [point.is_own for point in result.points] == [False, True, False]
    assert result.original == result.points[1].results
    assert best_of(result) == {"bonus.1": 0}
    assert result.to_json()["findings"]["best"]["clear"] and result.findings.best.beats_own
    assert [row[0] for row in text.table(result).rows] == ["", "yours", ""]


def test_no_point_is_called_best_where_the_games_cannot_tell_them_apart():
    result = screen(KNOTS, "seconds_per_turn=5,50", players=2, games=500)
    assert not result.findings.best.clear
    assert "Best" not in words_of(result) and "No best" in words_of(result)


def test_a_game_is_cut_short_against_the_designers_own_even_if_that_is_no_point():
    result = screen(RIVERS, "size=60,80,120", players=4, games=300)
    assert [point.is_cut_short for point in result.points] == [True, True, False]
    assert best_of(result) == {"size": 120}
    assert "size=60; size=80" in words_of(result)["Cut short"]


def test_ties_that_move_are_remarked_on():
    result = screen(KNOTS, "ties=shared,later-seat", players=2, games=1000)
    assert result.findings.ranges["tie_rate"].highest.settings == {"ties": "shared"}


def test_the_best_point_is_judged_on_fresh_seeds_beside_as_many_games_of_the_designers(jobs_played):
    result = screen(KNOTS.with_settings({"bonus.1": 3}), "bonus.1=0,6", players=2, games=1000, threads=1)
    rematch = result.rematch
    assert [results[0].games for results in (rematch.first, rematch.original, rematch.runner_up)] == [
        1000
    ] * 3
    assert len({job.seed for job, _ in jobs_played}) == 4
    (shift,) = [shift for shift in result.findings.best.assessment.shifts if shift.figure == "seat_gap"]
    assert (shift.before, shift.after) == (rematch.original[0].seat_gap, rematch.first[0].seat_gap)
    assert "It beats your own game." in words_of(result)["Best"]


def test_a_smaller_deck_is_not_called_better_for_moving_the_line_of_early_jams():
    result = screen(RIVERS, "size=120,140", players=2, games=20_000)
    smaller, own = (point.results[0] for point in result.points)
    assert smaller.early_deadlock_rate.high < own.early_deadlock_rate.low
    assert not result.findings.best.is_shown
    assert result.findings.ranges["early_deadlock_rate"].moved_line.lines == (60, 70)
    moves = " ".join(statement.text for statement in text.statements(result))
    assert "Stalls before 60 tiles: from" in moves and moves.count("moves from 60 to 70 tiles") == 1


def test_a_first_that_may_be_luck_is_not_named_and_the_next_search_starts_from_the_designers_game():
    result = screen("guilds", "hand=3,4", players=2, games=10_000)
    assert not result.findings.best.is_shown
    statements = list(text.statements(result))
    assert words_of(result)["Seats"] == "Unfair in every variant with 2 players."
    assert "hand" not in " ".join(statements[-1].command)
    assert "jams" not in words_of(result)["No best"]
