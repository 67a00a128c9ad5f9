"""Learnt weights are kept where they beat `greedy`, and give way where they mislead."""

from concurrent.futures import wait
from contextlib import closing

import numpy as np
import pytest

from tilebalance import load_game
from tilebalance.analysis.threads import Threads
from tilebalance.analysis.training.course import Course
from tilebalance.analysis.training.selection import select_weights
from tilebalance.analysis.training.trainer import weights_for
from tilebalance.kernels.features import EARNED, FULL_WEIGHT
from tilebalance.kernels.packing import pack

GAMES = 200


def selected(setup, weights):
    with closing(Threads(2)) as threads:
        return select_weights(pack(setup), weights, GAMES, threads, wait)


def test_weights_that_beat_greedy_are_kept():
    setup = load_game("ribbons").setup(2)
    learnt = weights_for(Course(setup, GAMES))
    assert selected(setup, learnt) is learnt


@pytest.mark.parametrize("players", [1, 2])
def test_a_misleading_weight_is_dropped(players):
    setup = load_game("carcassonne-full", settings={"players": "1-2", "size": 30}).setup(players)
    shuns_points = weights_for(Course(setup, 25)).copy()
    shuns_points[..., EARNED] = -50 * FULL_WEIGHT
    assert np.all(selected(setup, shuns_points)[..., EARNED] == 0)
