"""No bot is told of groups, neighbours or cards, and yet `trained` plays for them."""

from pathlib import Path

import numpy as np
import pytest

from tilebalance import load_game, replays

WILDLIFE = load_game(Path(__file__).parents[1] / "designs" / "wildlife" / "game.toml")
GAMES = 200


def points_by_goal(bot):
    """Return what a lone bot gets in each game from herds, from herons, and from its secret card."""
    paid = [replay["result"]["goals"] for replay in replays(WILDLIFE, range(GAMES), players=1, bots=bot)]
    return {
        "herds": np.array([goals["herds"][0] for goals in paid]),
        "herons": np.array([goals["herons"][0] for goals in paid]),
        "card": np.array([goals["go_east"][0] + goals["go_west"][0] for goals in paid]),
    }


@pytest.fixture(scope="module")
def points():
    return {bot: points_by_goal(bot) for bot in ("random", "trained")}


@pytest.mark.parametrize("goal", ["herds", "herons", "card"])
def test_trained_earns_clearly_more_than_random(points, goal):
    gains = points["trained"][goal] - points["random"][goal]
    assert gains.mean() > 4 * gains.std() / GAMES**0.5


def test_trained_mostly_meets_a_card_that_pays_nothing_on_the_way(points):
    assert np.mean(points["trained"]["card"] > 0) > 0.75
