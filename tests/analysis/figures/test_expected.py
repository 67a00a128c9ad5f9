"""The built-in games against separate implementations of their rules: each row is a mean and its error."""

import math
from pathlib import Path

import pandas as pd
import pytest

from tilebalance import simulate

EXPECTED = pd.read_csv(Path(__file__).with_name("expected.csv"), keep_default_na=False)


@pytest.mark.parametrize(("game", "players"), list(EXPECTED.groupby(["game", "players"]).groups))
def test_figures_agree_within_four_standard_errors(game, players):
    ours = simulate(game, players=players, games=40_000, seed=2, bots="random").summary
    expected = EXPECTED[(EXPECTED.game == game) & (EXPECTED.players == players)]
    both = expected.merge(ours, on=["figure", "of"])
    assert len(both) == len(expected) >= players + 7
    for row in both.itertuples():
        allowed = 4 * math.hypot(row.error, (row.high - row.low) / 3.92)
        assert abs(row.value - row.mean) <= allowed + 5e-5, row  # the file has four decimals
