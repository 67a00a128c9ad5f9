from dataclasses import replace

import pytest

from tilebalance import InputError, load_game, tune
from tilebalance.reports.tune import text

JAMS = "line,14,a,,a,\nbend,14,a,a,,\nfork,0,a,a,,a\nend,8,a,,,\n"
RARE = "early_deadlock_rate<0.1"
SMALL = {"players": 2, "budget": "100k", "bots": "random"}
SKEW = {"count.red bend": "+4", "count.blue bend": "-2", "count.green bend": "-2"}


def counts(deck):
    return {row["name"]: row["count"] for row in deck.after.deck}


def test_rivers_roads_and_rails_stops_jamming_within_nine_swaps():
    result = tune("rivers-roads-rails", "early_deadlock_rate<0.05", bots="random", players=4, budget="700k")
    assert result.before[4].early_deadlock_rate.low > 0.1 and result.after[4].early_deadlock_rate.high < 0.05
    assert result.met and result.tiles == 140
    assert result.swaps == (result.changes["after"] - result.changes["before"]).abs().sum() / 2 <= 9


@pytest.mark.parametrize("names", ["by colour", "by number"])
def test_a_knots_deck_skewed_towards_one_colour_is_repaired(names):
    game = load_game("knots", settings=SKEW)
    if names == "by number":  # so that no rows can be told to be alike
        rows = (replace(row, name=f"card {number}") for number, row in enumerate(game.deck.rows))
        game = game.with_deck(replace(game.deck, rows=tuple(rows)))
    result = tune(game, "colour_gap<0.08", bots="random", players=2, budget="250k")
    assert result.before[2].colour_gap.low > 0.3 and result.after[2].colour_gap.high < 0.08
    assert result.met and result.swaps <= 5 and result.tiles == 49


def test_a_search_in_games_repeats_keeps_to_its_budget_and_confirms_on_a_fresh_seed(game_of, jobs_played):
    game = game_of(JAMS)
    first = tune(game, RARE, threads=1, **SMALL)
    jobs_played.clear()
    result = tune(game, RARE, threads=3, **SMALL)
    assert result == first and result.met and counts(result)["fork"] > 0
    assert sum(games for _, games in jobs_played) <= 100_000
    on_its_seed = sum(games for job, games in jobs_played if job.seed == result.after.seed)
    assert on_its_seed == sum(figures.games for figures in result.after.by_bot(2))
    assert result.before[2].games == result.after[2].games


def test_locks_bounds_and_equal_rows_are_honoured(game_of):
    result = tune(game_of(JAMS), RARE, lock="end", bounds="fork=..9", equal="line,bend", **SMALL)
    tuned = counts(result)
    assert (
        tuned["end"] == 8 and 0 < tuned["fork"] <= 9 and tuned["line"] == tuned["bend"] and result.tiles == 36
    )


def test_each_size_gets_its_best_deck(game_of, tmp_path):
    result = tune(
        game_of(JAMS), RARE, vary="size=30,48", out=tmp_path / "new", bots="random", players=2, budget="200k"
    )
    assert all(deck.met for deck in result.decks)
    assert sorted(load_game(deck.deck_file).deck.tiles for deck in result.decks) == [30, 48]


def test_a_rule_is_moved_where_no_deck_would_do():
    game = load_game("knots", settings={"bonus.1": 2})
    result = tune(game, "seat_gap<0.06", vary=["bonus.2=0..4", "hand=3..5"], **SMALL)
    assert result.met and (result.settings, result.swaps) == ({"bonus.2": 2}, 0)


@pytest.mark.parametrize(("lock", "tiles"), [("end", 34), ("*", 28)])
def test_a_parameter_moves_its_rows_and_the_free_rows_keep_the_size(lock, tiles, tmp_path):
    (tmp_path / "d.csv").write_text(
        "name,count,north,east,south,west\nline,28,a,,a,\nend,ends,a,,,\n", "utf-8"
    )
    (tmp_path / "g.toml").write_text('deck = "d.csv"\n[parameters]\nends = 6\n', "utf-8")
    result = tune(tmp_path / "g.toml", "deadlock_rate<0.01", vary="ends=0,3", lock=lock, **SMALL)
    assert result.met and (counts(result)["end"], result.tiles) == (0, tiles)


def test_a_range_is_reached_and_what_got_worse_is_named(game_of):
    result = tune(game_of("line,30,a,,a,\nend,0,a,,,\n"), "turns=10..20", **SMALL)
    assert result.met and 10 <= result.after[2].turns.value <= 20
    assert (2, "early_deadlock_rate") in result.worse


def test_a_deck_that_meets_its_targets_is_left_alone():
    result = tune("knots", "early_deadlock_rate<0.2", **SMALL)
    assert result.met and (result.edits, result.games_played) == ([], 0)


def test_an_impossible_target_gives_the_nearest_deck(game_of):
    result = tune(game_of(JAMS), "turns>500", **SMALL)
    assert not result.met and result.after[2].turns.low > result.before[2].turns.high


def test_no_swap_is_advised_for_a_figure_that_tiles_do_not_move(game_of):
    game = game_of("".join(f"bend {points},8,a,a,,,,,{points}\n" for points in range(4)))
    assert tune(game, "turns>500", **SMALL).edits == []


@pytest.mark.parametrize(
    ("given", "mend"),
    [
        ({"targets": []}, "something to aim for"),
        ({"targets": "aim_rate>0.5"}, "has no aim_rate"),
        ({"budget": "5m"}, "5min"),
        ({"budget": "0s"}, "give a time"),
        ({"lock": "purple"}, "--lock: no row"),
        ({"bounds": "red bend=5..2"}, "PATTERN=LOW..HIGH"),
        ({"bounds": "red bend=0..2", "lock": "red bend"}, "at least 4 copies and at most 2"),
        ({"bounds": "*=3.."}, "no deck of 49 tiles"),
        ({"equal": "red bend"}, "only one row"),
        ({"alike": "pink,teal"}, "no two rows"),
        ({"vary": "players=2,3"}, "--players"),
        ({"vary": "size=3"}, "too few tiles"),
    ],
)
def test_bad_input_is_refused(given, mend):
    with pytest.raises(InputError, match=mend):
        tune("knots", **{"targets": RARE} | given)


@pytest.mark.parametrize(
    ("target", "vary"), [("early_deadlock_rate<0.2", "size=40"), ("early_deadlock_rate<0.02", ())]
)
def test_colours_that_are_alike_stay_so(target, vary):
    result = tune("knots", target, vary=vary, **SMALL)
    tuned = counts(result)
    assert result.met and result.keeps_colours and result.after[2].verdicts.colours != "unfair"
    for shape in ("straight", "bend", "fork", "end knot", "frayed"):
        assert len({tuned[f"{colour} {shape}"] for colour in ("red", "green", "blue", "yellow")}) == 1


def test_games_for_measuring_do_not_take_the_searchs_share(game_of):
    result = tune(game_of(JAMS), RARE, bots="random", players=2, budget="50k", games="50k")
    assert result.met and result.games_played > 15_000
    assert result.before[2].games == result.after[2].games == 50_000
    assert "over-budget" in [notice.code for notice in result.warnings]


def test_a_deck_with_a_row_for_one_colour_only_is_not_said_to_be_kept_alike():
    knots = load_game("knots")
    red = next(row for row in knots.deck.rows if row.name == "red fork")
    skewed = knots.with_deck(replace(knots.deck, rows=(*knots.deck.rows, replace(red, name="red spare"))))
    assert tune(knots, "early_deadlock_rate<0.03", **SMALL).keeps_colours
    assert not tune(skewed, "early_deadlock_rate<0.03", **SMALL).keeps_colours


def test_the_solo_score_can_be_a_target():
    result = tune("knots-solo", "solo_score>-25", bots="random", budget="100k")
    assert result.met and result.before[1].score[0].high < -25 < result.after[1].score[0].low


def test_a_verdict_that_is_now_bad_and_harm_that_cannot_be_ruled_out_are_named():
    def assessment(budget, **limits):
        return tune("knots", "turns>1", bots="random", players=2, budget=budget, **limits).assessments[0]

    faults = assessment("60k", bounds="red bend=8..8", lock="blue bend").faults
    assert ("colours", "unfair", True) in [(fault.question, fault.verdict, fault.is_new) for fault in faults]
    assert "colour_gap" in assessment(1000, bounds="four knots=1..1").possible_harm


def test_a_target_that_a_second_bot_loses_is_said_to_be_lost():
    result = tune("rivers-roads-rails", "early_deadlock_rate<0.13", **SMALL)
    assert result.met and [(target.bot, target.status) for target in result.second_bot] == [
        ("greedy", "failed")
    ]
    assert result.to_json()["lost_under_second_bot"]
    assert not tune("knots", "turns>1", **SMALL).lost_under_second_bot


def test_a_search_too_short_to_tell_claims_no_more_than_it_played():
    result = tune("knots", "seat_gap<0.02", bots="random", players=2, games=300, budget=5)
    assert result.games_played == 0 and "screened" not in text.facts(result)
    assert not result.met and result.next_step == "play-more"


@pytest.mark.parametrize(("given", "vary"), [({}, "street_worth=0,2"), ({"street_worth": 0}, "hand=2")])
def test_a_goals_parameter_goes_with_the_tuned_deck(given, vary, tmp_path):
    game = load_game(
        "guilds", settings={"goals.streets.points": "0", "goals.lamplighter.points": "0", **given}
    )
    result = tune(
        game, "tie_rate>0.9", vary=vary, lock="*", bots="random", players=2, budget=2000, out=tmp_path
    )
    assert result.met and not result.parameters
    assert result.settings == ({} if given else {"street_worth": 0})
    assert "street_worth=0" in result.after.arguments
