"""The random bot counts moves on a narrow table and tries placements on a wide one. Both must be uniform."""

import numpy as np
import pytest

from tests.reference.big_decks import many_designs, wide_frontier
from tilebalance import load_game
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.kernels import events as kinds
from tilebalance.kernels.codes import MAY_LAY, MUST_LAY

CHAINS = {"tiles_per_turn": 3, "one_kind_per_turn": True}


def choices(machine, games):
    """Yield for each tile laid how many cells were open, the legal placements, and which was chosen."""
    offer = None
    for events in machine.journal(0, games, pause_at=0):
        for _, _, orientation, cell in events[events[:, 0] == kinds.LAID].tolist():
            yield *offer, offer[1].index((orientation, cell))
        if machine.state.choice in (MUST_LAY, MAY_LAY):
            offer = machine.tables[0].open_count, [machine.placement(move) for move in machine.legal_moves()]


def traits(moves):
    """Return a row for each move, of the traits that a careless way of choosing would favour."""
    orientations, cells = np.array(moves).T
    designs, rotations = divmod(orientations, 4)
    groups = (np.unique(key, return_inverse=True)[1] for key in (designs, cells, 4 * cells + rotations))
    crowds = [np.bincount(group)[group] for group in groups]
    return np.array([np.arange(len(moves)), designs, rotations, cells, *crowds], float).T


@pytest.mark.parametrize(
    ("deck", "rules", "games"),
    [
        (wide_frontier(12), {"hand": 1}, 40),
        (wide_frontier(15), {"hand": 7}, 30),
        (many_designs(130), {"hand": 20} | CHAINS, 25),
    ],
    ids=["one tile in hand", "copies in hand", "three blocks of designs"],
)
def test_every_legal_move_is_as_likely(tmp_path, deck, rules, games):
    (tmp_path / "deck.csv").write_text(deck, encoding="utf-8")
    machine = Plan().job(load_game(tmp_path / "deck.csv", settings=rules).setup(2)).machine()
    scores = {"narrow": [], "wide": []}
    for open_cells, moves, chosen in choices(machine, games):
        offered = traits(moves)
        spread = offered.std(axis=0)
        standard_score = (offered[chosen] - offered.mean(axis=0)) / np.where(spread, spread, 1)
        scores["wide" if open_cells >= 32 else "narrow"].append(standard_score)
    for sample in scores.values():
        assert len(sample) > 500
        assert np.abs(np.sum(sample, axis=0)).max() < 4 * np.sqrt(len(sample))
