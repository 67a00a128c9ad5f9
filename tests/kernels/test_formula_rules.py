"""Formulas that see the table, records, cards, boards and conditions on moves, refereed move by move."""

import pytest
from hypothesis import strategies as st

from tests.kernels.drawn import BOTS, load, referee_drawn_games, referee_games
from tests.reference import habits, strategies
from tests.reference.strategies.rarities import CORNERS, RARITIES
from tests.training import short_training  # noqa: F401


@pytest.mark.parametrize("family", RARITIES)
def test_random_games(family):
    seen = referee_drawn_games(st.just(["random"]), 40, games=2, cases=getattr(strategies, family))
    assert seen["long game"] > seen["game"] / 4
    assert not RARITIES[family] - set(seen)
    assert all(abs(errors) < 4.5 for errors in habits.deviations(seen).values())


@pytest.mark.parametrize("name", CORNERS)
def test_games_made_for_what_drawn_ones_seldom_come_to(name):
    case, rarities = CORNERS[name]
    assert not rarities - set(referee_games(load(case), case, ["random"], games=20))


def test_thinking_bots():
    bots = st.lists(st.sampled_from(BOTS), min_size=1, max_size=3)
    seen = referee_drawn_games(bots, 25, games=1, cases=strategies.formula_mix_cases)
    assert seen["goals checked"] and seen["may_lay forbade a move"] and seen["extra turn"]
