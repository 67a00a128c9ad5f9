import math

import numpy as np
import pytest

from tests.training import short_training  # noqa: F401
from tilebalance import InputError, compare, load_game, sensitivity, simulate
from tilebalance.analysis.figures.measure import measure
from tilebalance.analysis.figures.tally import Tally
from tilebalance.analysis.sensitivity.study import SensitivityStudy
from tilebalance.analysis.simulation.jobs import play_chunk
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.games.files.loading import BUILTIN_FOLDER
from tilebalance.reports.sensitivity.text import swap_words

QUICK = {"players": 2, "bots": "random"}
PLAIN = "line,14,a,,a,\nbend,14,a,a,,\nfork,4,a,a,,a\ncross,2,a,a,a,a\n"


@pytest.mark.parametrize("copies", [4, 20])
def test_a_planted_harmful_design_comes_first(game_of, copies):
    game = game_of(f"{PLAIN}dead end,{copies},a,,,\n")
    result = sensitivity(game, games=4000, **QUICK)
    first = result.to_json()["designs"][0]
    assert (first["name"], first["players"], first["early_deadlock_rate"]["verdict"]) == ("dead end", 2, "up")
    assert result.helpful_swaps["remove"][0] == "dead end"


@pytest.mark.parametrize(
    ("rules", "planted"), [("rivers-roads-rails", "planted,6,road,,,\n"), ("knots", "planted,6,_,_,_,_,,\n")]
)
def test_a_design_planted_in_a_built_in_deck_comes_first(rules, planted, tmp_path):
    deck = (BUILTIN_FOLDER / f"{rules}.csv").read_text(encoding="utf-8") + planted
    (tmp_path / "deck.csv").write_text(deck, encoding="utf-8")
    game = load_game(rules, deck=tmp_path / "deck.csv")
    assert sensitivity(game, games=500, **QUICK).designs[0].name == "planted"


@pytest.mark.parametrize("name", ["knots", "carcassonne"])
def test_the_deck_keeps_its_size_and_its_opening_tile(name):
    game = load_game(name)
    (ablation,) = SensitivityStudy(game, Plan(players=game.rules.players[0])).ablations
    assert len({job.seed for job in ablation.without.values()}) == len(ablation.without) > 15
    whole = ablation.job.machine().game
    for place, job in ablation.without.items():
        machine = job.machine()
        name = ablation.designs[place].name
        next(machine.batches(0, 1))
        pile = {job.setup.designs[design].name for design in machine.game.pile[: machine.game.pile_size]}
        assert machine.game.pile_size == whole.pile_size and machine.game.start >= 0
        assert len(pile) == len(ablation.without) - 1 and name not in pile


def test_no_rule_counts_on_a_design_that_is_left_out(game_of):
    """Neither `keep_open` nor the cause of a deadlock may reckon with a tee that cannot be drawn."""
    rules = {"keep_open": "every-end", "hand": 3}
    game = game_of("line,12,a,,a,\nbend,12,a,a,,\ntee,6,a,a,a,\n", **rules)
    (ablation,) = SensitivityStudy(game, Plan(players=2, games=3000)).ablations
    job = ablation.without[2]
    masked = measure(job.setup, job.bots, play_chunk(job, 0, job.games).tally)
    absent = simulate(
        game_of("line,15,a,,a,\nbend,15,a,a,,\n", **rules), players=2, games=3000, bots="random"
    )[2]
    for cause, rate in absent.deadlock_causes.items():
        assert masked.deadlock_causes[cause].value == pytest.approx(
            rate.value, abs=1.5 * (rate.high - rate.low)
        )


def test_an_effect_is_what_replacing_the_design_measures(game_of):
    game = game_of("line,20,a,,a,\nbend,10,a,a,,\nend,2,a,,,\nend again,1,,a,,\n")
    effect = sensitivity(game, games=5000, **QUICK).summary.set_index("design").loc["end"]
    without = game_of("line,22,a,,a,\nbend,11,a,a,,\n")
    direct = compare(without, game, games=5000, seed=50, **QUICK).differences[0].figures["turns"]
    assert effect["copies"] == 3 and direct.high < -5
    assert effect["turns"] == pytest.approx(direct.value, abs=direct.high - direct.low)


@pytest.mark.parametrize("order", [1, -1])
def test_one_copy_is_replaced_by_each_other_design_in_turn_whatever_the_order_of_the_rows(game_of, order):
    def deck(line=6, end=6, fork=3, bend=0):
        rows = f"line,{line},a,,a,", f"end,{end},a,,,", f"fork,{fork},a,a,,a", f"bend,{bend},a,a,,"
        return game_of("\n".join(rows[::order]), hand=2)

    result = sensitivity(deck(bend=1), games=8000, **QUICK)
    effect = next(design.figures["tiles_laid"] for design in result.designs if design.name == "bend")
    replacements = [deck(line=7), deck(end=7), deck(fork=4)]
    tiles_laid = [simulate(game, games=8000, **QUICK)[2].tiles_laid.value for game in replacements]
    without = np.average(tiles_laid, weights=[6, 6, 3])
    reach = effect.high - effect.low  # 3.9 standard errors of the effect, and 2.9 of the check as a whole
    assert min(abs(tiles - without) for tiles in tiles_laid[1:]) > 2 * reach
    assert result.baseline[2].tiles_laid.value - effect.value == pytest.approx(without, abs=reach)


@pytest.mark.parametrize("bot", ["random", "lookahead:1"])
def test_the_stand_ins_do_not_depend_on_the_chunks(bot):
    (ablation,) = SensitivityStudy(load_game("knots"), Plan(players=2, bots=bot)).ablations
    job = ablation.without[1]
    pieces = Tally()
    for first, count in ((17, 23), (0, 1), (1, 16)):
        pieces.add(play_chunk(job, first, count).tally)
    assert pieces == play_chunk(job, 0, 40).tally and pieces.games == 40


def test_designs_that_play_alike_raise_few_false_alarms_and_intervals_cover_zero(game_of):
    """Points make them different designs, and count for nothing under these rules."""
    game = game_of("".join(f"bend {points},{3 + points},a,a,,,,,{points}\n" for points in range(4)), hand=2)
    runs = [sensitivity(game, games=200, seed=seed, threads=1, **QUICK) for seed in range(50)]
    alarms = 0
    for run in runs:
        alarms += any(change.real for effect in run.designs for change in effect.figures.values())
    assert alarms <= 50 * 0.05 + 3 * math.sqrt(50 * 0.05 * 0.95)
    covered = [
        effect.figures[name].low <= 0 <= effect.figures[name].high
        for run in runs
        for effect in run.designs
        for name in ("turns", "early_deadlock_rate", "first_player_advantage")
    ]
    assert np.mean(covered) == pytest.approx(0.95, abs=3 * math.sqrt(0.05 * 0.95 / (len(covered) / 2)))


def test_a_design_that_the_game_needs_is_left_out_with_a_notice(game_of):
    result = sensitivity(game_of("red,20,red,,red,\nmixed,1,red,,blue,\n", "knots"), games=100, **QUICK)
    assert [effect.name for effect in result.designs] == ["red"]
    assert any(notice.code == "design-needed" and "'mixed'" in notice.text for notice in result.warnings)


def test_designs_can_be_ranked_by_one_figure(game_of):
    result = sensitivity(game_of(f"{PLAIN}dead end,4,a,,,\n"), games=2000, by="tiles_laid", **QUICK)
    changes = [effect.figures["tiles_laid"] for effect in result.designs]
    sure = [min(abs(change.low), abs(change.high)) if change.real else 0 for change in changes]
    assert sure == sorted(sure, reverse=True) and sure[0]


def test_what_cannot_be_probed(game_of):
    with pytest.raises(InputError, match="only one design"):
        sensitivity(game_of("line,30,a,,a,\n"))
    with pytest.raises(InputError, match="Did you mean 'turns'"):
        sensitivity("knots", by="turn")
    with pytest.raises(InputError, match="has no aim_rate"):
        sensitivity("knots", by="aim_rate")


def test_a_swap_that_tips_the_colours_is_not_listed_without_that_cost():
    swaps = sensitivity("knots", games=3000, **QUICK).swaps
    tipping = [swap for swap in swaps if swap.figures["colour_gap"].value > 0.02]
    assert tipping
    for swap in tipping:
        assert not swap.is_free and "colour" in swap_words(swap).lower()


def test_the_skilled_bot_tries_the_best_swap_unless_a_bot_is_named(game_of):
    result = sensitivity(game_of(f"{PLAIN}dead end,8,a,,,\n"), players=2, games=1500)
    assert result.best_swaps[0].remove == "dead end" and len(result.best_swaps[0].assessments) == 2
    assert sum(len(swap.assessments) == 2 for swap in result.swaps) < len(result.swaps)


def test_a_design_is_said_to_do_most_only_if_it_is_shown_to_do_more_than_the_others():
    result = sensitivity("knots", games=3000, **QUICK)
    end_knot = result.extreme("deadlock_rate", "up")
    rivals = {rival.name for rival in result.rivals_of(end_knot, "deadlock_rate")}
    assert {end_knot.name, *rivals} >= {f"{colour} end knot" for colour in ("red", "green", "blue", "yellow")}
    four_knots = result.extreme("deadlock_rate", "down")
    assert four_knots.name == "four knots" and not result.rivals_of(four_knots, "deadlock_rate")


@pytest.mark.parametrize("copies", [1, 12])
def test_a_design_is_not_named_after_an_opening_tile_that_is_like_it(game_of, copies):
    game = game_of(f"village,1,a,,a,,,yes\nbridge,{copies},a,,a,,\nbend,20,a,a,,,\n")
    result = sensitivity(game, players=2, games=40, bots="random")
    assert {effect.name: effect.copies for effect in result.designs} == {"bridge": copies, "bend": 20}
