"""Figures and conclusions where the trained players agree, and where they do not."""

import json

import numpy as np
import pytest

from tilebalance import load_game
from tilebalance.analysis.figures.conclusions import conclusions_of
from tilebalance.analysis.figures.conditions import Condition
from tilebalance.analysis.figures.measure import measure
from tilebalance.analysis.figures.tally import Tally, fold
from tilebalance.analysis.run.study import result_of
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.kernels.records import Rows
from tilebalance.kernels.records.sizes import ROWS
from tilebalance.reports.run.text import headline, topics
from tilebalance.reports.studies import page_of

SETUP = load_game("rivers-roads-rails").setup(2)
BOTS = ["trained", "trained"]


def tally_of(first_seat_shares, games=30_000, seed=1, batch=ROWS):
    """Make up games in which seat 1 wins these shares under the three trained players."""
    numbers = np.arange(games)
    first_wins = np.random.default_rng(seed).random(games) < np.array(first_seat_shares)[numbers % 3]
    tally = Tally()
    rows = Rows()
    for first in range(0, games, batch):
        winners = np.where(first_wins[first : first + batch], 1, 2)
        rows.first = first
        rows.played = len(winners)
        rows.winners[: len(winners)] = winners
        rows.turns[:] = 100
        rows.tiles_laid[:] = 100
        tally.add(fold(SETUP, rows, by_trained_player=True))
    return tally


def test_game_g_counts_for_player_g_modulo_three_however_the_games_are_batched():
    tally = tally_of([1, 0, 1], games=100, batch=7)
    winners = [dict(part.histograms["winners"]) for part in tally.by_trained_player]
    assert winners == [{1: 34}, {2: 33}, {1: 33}]
    assert tally == tally_of([1, 0, 1], games=100)


def test_the_players_tallies_are_saved_and_must_add_up():
    tally = tally_of([0.5] * 3, games=100)
    saved = json.loads(json.dumps(tally.to_json()))
    assert Tally.from_json(saved) == tally and tally.could_be_of(SETUP)
    saved["by_trained_player"].pop()
    with pytest.raises(ValueError, match="by_trained_player"):
        Tally.from_json(saved)


def test_players_who_are_alike_are_seldom_said_to_disagree():
    trials = [measure(SETUP, BOTS, tally_of([0.5] * 3, 900, seed)) for seed in range(60)]
    assert sum(bool(figures.disputed) for figures in trials) <= 4  # each has a chance below 1 in 60


def test_the_interval_covers_each_player_where_they_disagree():
    figures = measure(SETUP, BOTS, tally_of([0.58, 0.62, 0.66]))
    assert figures.win_share[0].low < 0.58 and figures.win_share[0].high > 0.66
    assert figures.win_share[0].value == pytest.approx(0.62, abs=0.01)
    seats, jams = conclusions_of([figures])
    assert (seats.verdict, seats.trained_players_disagree) == ("unfair", True)
    assert not jams.trained_players_disagree
    requirement = Condition.parse("seat_gap<0.27").judge(figures)
    assert requirement.status == "undecided" and requirement.is_disputed
    assert requirement.games_needed is None


def test_opposite_biases_do_not_cancel_into_fairness():
    tally = tally_of([0.45, 0.5, 0.55], games=90_000)
    assert conclusions_of([measure(SETUP, BOTS, tally)])[0].verdict == "depends-on-play"
    tally.by_trained_player.clear()
    assert conclusions_of([measure(SETUP, BOTS, tally)])[0].verdict == "fair"


def test_one_player_who_is_sure_of_a_fault_is_heard():
    figures = measure(SETUP, BOTS, tally_of([0.5, 0.5, 0.6], games=6000))
    assert figures.verdicts.seats == "undecided" and conclusions_of([figures])[0].verdict == "unfair"


def test_players_who_differ_but_all_find_no_fault_do_not_disagree():
    figures = measure(SETUP, BOTS, tally_of([0.5] * 3, games=3000))
    (_, jams) = conclusions_of([figures.model_copy(update={"disputed": ["early_deadlock_rate"]})])
    assert (jams.verdict, jams.trained_players_disagree) == ("rare", False)


def test_the_report_gives_each_players_share_where_they_disagree():
    figures = measure(SETUP, BOTS, tally_of([0.45, 0.5, 0.55], games=90_000))
    result = result_of(load_game("rivers-roads-rails"), [Plan().job(SETUP)], [figures])
    sentence = "The 3 trained players disagree: seat 1 takes 45%, 50% and 55% of their wins."
    assert sentence in topics(result)["Seats"].text and sentence in page_of(result)
    assert next(headline(result)) == "Seats can be unfair, but the trained players disagree."
