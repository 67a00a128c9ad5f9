import random
from dataclasses import replace

import pytest

from tilebalance import InputError, load_game, tune
from tilebalance.analysis import threads as workers
from tilebalance.analysis.search.budget import Budget
from tilebalance.analysis.search.limits import Limits
from tilebalance.analysis.search.space import DeckSpace
from tilebalance.reports.tune import text

JAMS = "line,14,a,,a,\nbend,14,a,a,,\nfork,0,a,a,,a\nend,8,a,,,\n"
RARE = "early_deadlock_rate<0.1"
SMALL = {"players": 2, "budget": "100k"}
SKEW = {"count.red bend": "+4", "count.blue bend": "-2", "count.green bend": "-2"}


def counts(deck):
    return {row["name"]: row["count"] for row in deck.after.deck}


def test_rivers_roads_and_rails_stops_jamming_within_nine_swaps():
    found = tune("rivers-roads-rails", "early_deadlock_rate<0.05", players=4, budget="700k")
    assert found.before[4].early_deadlock_rate.low > 0.1 and found.after[4].early_deadlock_rate.high < 0.05
    assert found.met and found.tiles == 140
    assert found.swaps == (found.changes["after"] - found.changes["before"]).abs().sum() / 2 <= 9


@pytest.mark.parametrize("names", ["by colour", "by number"])
def test_a_knots_deck_skewed_towards_one_colour_is_repaired(names):
    game = load_game("knots", settings=SKEW)
    if names == "by number":  # so that no rows can be told to be alike
        rows = (replace(row, name=f"card {number}") for number, row in enumerate(game.deck.rows))
        game = game.with_deck(replace(game.deck, rows=tuple(rows)))
    found = tune(game, "colour_gap<0.08", players=2, budget="250k")
    assert found.before[2].colour_gap.low > 0.3 and found.after[2].colour_gap.high < 0.08
    assert found.met and found.swaps <= 5 and found.tiles == 49


def test_a_search_in_games_repeats_keeps_to_its_budget_and_confirms_on_a_fresh_seed(game_of, monkeypatch):
    game, chunks, play = game_of(JAMS), [], workers.play_chunk
    again = tune(game, RARE, threads=1, **SMALL)
    monkeypatch.setattr(workers, "play_chunk", lambda *given: chunks.append(given[:3]) or play(*given))
    found = tune(game, RARE, threads=3, **SMALL)
    assert found == again and found.met and counts(found)["fork"] > 0
    assert sum(count for _, _, count in chunks) <= 100_001
    on_its_seed = [count for job, _, count in chunks if job.seed == found.after.seed]
    assert sum(on_its_seed) == sum(figures.games for figures in found.after.by_bot(2))


def test_locks_bounds_and_equal_rows_are_honoured(game_of):
    found = tune(game_of(JAMS), RARE, lock="end", bounds="fork=..9", equal="line,bend", **SMALL)
    own = counts(found)
    assert own["end"] == 8 and 0 < own["fork"] <= 9 and own["line"] == own["bend"] and found.tiles == 36


def test_every_neighbour_keeps_to_the_limits():
    game = load_game("knots", settings=SKEW)
    limits = Limits(lock=["four knots"], bounds=["*fork=1..2"], alike=["red,green,blue,yellow"])
    space, chance = DeckSpace(game, {}, limits.groups(game.deck), [2]), random.Random(1)
    assert space.deck(space.start) == load_game("knots").deck and space.swaps(space.start) == 4
    seen, centre = set(), space.start
    for _ in range(200):
        centre = space.neighbour(centre, 3, chance, stride=1)
        own = {row.name: row.count for row in space.deck(centre).rows}
        assert sum(own.values()) == 49 and min(own.values()) >= 0
        assert (own["start"], own["four knots"]) == (1, 2) and 1 <= own["red fork"] <= 2
        assert own["red bend"] == own["blue bend"] and own["red over blue"] == own["yellow over green"]
        seen.add(centre)
    assert len(seen) > 50


def test_each_size_gets_its_best_deck(game_of, tmp_path):
    found = tune(game_of(JAMS), RARE, vary="size=30,48", out=tmp_path / "new", players=2, budget="200k")
    assert all(deck.met for deck in found.decks)
    assert sorted(load_game(deck.deck_file).deck.tiles for deck in found.decks) == [30, 48]


def test_a_rule_is_moved_where_no_deck_would_do():
    game = load_game("knots", settings={"bonus.1": 2})
    found = tune(game, "seat_gap<0.06", vary=["bonus.2=0..4", "hand=3..5"], **SMALL)
    assert found.met and (found.settings, found.swaps) == ({"bonus.2": 2}, 0)


@pytest.mark.parametrize(("lock", "tiles"), [("end", 34), ("*", 28)])
def test_a_parameter_moves_its_rows_and_the_free_rows_keep_the_size(lock, tiles, tmp_path):
    (tmp_path / "d.csv").write_text(
        "name,count,north,east,south,west\nline,28,a,,a,\nend,ends,a,,,\n", "utf-8"
    )
    (tmp_path / "g.toml").write_text('deck = "d.csv"\n[parameters]\nends = 6\n', "utf-8")
    found = tune(tmp_path / "g.toml", "deadlock_rate<0.01", vary="ends=0,3", lock=lock, **SMALL)
    assert found.met and (counts(found)["end"], found.tiles) == (0, tiles)


def test_a_range_is_reached_and_what_got_worse_is_named(game_of):
    found = tune(game_of("line,30,a,,a,\nend,0,a,,,\n"), "turns=10..20", **SMALL)
    assert found.met and 10 <= found.after[2].turns.value <= 20
    assert (2, "early_deadlock_rate") in found.worse


def test_a_deck_that_meets_its_targets_is_left_alone():
    found = tune("knots", "early_deadlock_rate<0.2", **SMALL)
    assert found.met and (found.edits, found.games_played) == ([], 0)


def test_an_impossible_target_gives_the_nearest_deck(game_of):
    found = tune(game_of(JAMS), "turns>500", **SMALL)
    assert not found.met and found.after[2].turns.low > found.before[2].turns.high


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


def test_budgets():
    read = [Budget.parse(text) for text in ("20s", "1.5min", "2h", "2M", 5000)]
    assert read == [
        Budget(20, True),
        Budget(90, True),
        Budget(7200, True),
        Budget(2e6, False),
        Budget(5000, False),
    ]


@pytest.mark.parametrize(
    ("target", "vary"), [("early_deadlock_rate<0.2", "size=40"), ("early_deadlock_rate<0.02", ())]
)
def test_colours_that_are_alike_stay_so(target, vary):
    found = tune("knots", target, vary=vary, **SMALL)
    own = counts(found)
    assert found.met and found.keeps_colours and found.after[2].verdicts.colours != "unfair"
    for shape in ("straight", "bend", "fork", "end knot", "frayed"):
        assert len({own[f"{colour} {shape}"] for colour in ("red", "green", "blue", "yellow")}) == 1


def test_games_for_measuring_do_not_take_the_searchs_share(game_of):
    found = tune(game_of(JAMS), RARE, players=2, budget="50k", games="50k")
    assert found.met and found.games_played > 15_000
    assert found.before[2].games == found.after[2].games == 50_000
    assert "over-budget" in [notice.code for notice in found.warnings]


def test_a_deck_with_a_row_for_one_colour_only_is_not_said_to_be_kept_alike():
    knots = load_game("knots")
    red = next(row for row in knots.deck.rows if row.name == "red fork")
    skewed = knots.with_deck(replace(knots.deck, rows=(*knots.deck.rows, replace(red, name="red spare"))))
    found = (tune(game, "early_deadlock_rate<0.03", players=2, budget="100k") for game in (knots, skewed))
    assert [one.keeps_colours for one in found] == [True, False]


def test_the_solo_score_can_be_a_target():
    found = tune("knots-solo", "solo_score>-25", budget="100k")
    assert found.met and found.before[1].score[0].high < -25 < found.after[1].score[0].low


def test_a_verdict_that_is_now_bad_and_harm_that_cannot_be_ruled_out_are_named():
    def assessment(budget, **limits):
        return tune("knots", "turns>1", players=2, budget=budget, **limits).assessments[0]

    faults = assessment("60k", bounds="red bend=8..8", lock="blue bend").faults
    assert ("colours", "unfair", True) in [(one.question, one.verdict, one.is_new) for one in faults]
    assert "colour_gap" in assessment(1000, bounds="four knots=1..1").possible_harm


def test_a_target_that_a_second_bot_loses_is_said_to_be_lost():
    found = tune("rivers-roads-rails", "early_deadlock_rate<0.13", **SMALL)
    assert found.met and [(one.bot, one.status) for one in found.second_bot] == [("greedy", "failed")]
    assert (
        found.to_json()["lost_under_second_bot"]
        and not tune("knots", "turns>1", **SMALL).lost_under_second_bot
    )


def test_a_search_too_short_to_tell_claims_no_more_than_it_played():
    found = tune("knots", "seat_gap<0.02", players=2, games=300, budget=5)
    assert found.games_played == 0 and "tried" not in text.facts(found)
    assert not found.met and "too few to tell" in text._next_step(found).text


@pytest.mark.parametrize(("given", "vary"), [({}, "street_worth=0,2"), ({"street_worth": 0}, "hand=2")])
def test_a_goals_parameter_goes_with_the_tuned_deck(given, vary, tmp_path):
    game = load_game(
        "guilds", settings={"goals.streets.points": "0", "goals.lamplighter.points": "0", **given}
    )
    found = tune(game, "tie_rate>0.9", vary=vary, lock="*", players=2, budget=2000, out=tmp_path)
    assert found.met and not found.parameters
    assert found.settings == ({} if given else {"street_worth": 0})
    assert "street_worth=0" in found.after.arguments
