"""Guards keep a search from meeting its targets by spoiling the game."""

import pytest

from tilebalance import simulate
from tilebalance.analysis.figures.conditions import Condition
from tilebalance.analysis.search.targets import guards


@pytest.mark.parametrize(
    ("target", "may_be_cut_short"),
    [("winning_margin<1", False), ("turns<500", False), ("turns<5", True), ("minutes<1", True)],
)
def test_only_a_target_that_asks_for_a_shorter_game_lets_it_be_cut_short(target, may_be_cut_short):
    start = simulate("knots", players=2, games=100, bots="random")[2]
    (length,) = (guard for guard in guards(start, [Condition.parse(target)]) if guard.figure == "tiles_laid")
    assert length.holds(start.tiles_laid.value / 4) == may_be_cut_short
