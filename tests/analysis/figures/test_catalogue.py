import pytest

from tilebalance import load_game, simulate
from tilebalance.analysis.figures.catalogue import CATALOGUE
from tilebalance.games.files.loading import builtin_names


@pytest.mark.parametrize("name", builtin_names())
def test_a_figure_is_measured_just_where_it_is_declared_to_apply(name):
    game = load_game(name, settings={"guessing": True})
    setup = game.setups()[0][0]
    figures = simulate(game, players=setup.players, games=5, bots="random")[setup.players]
    measured = {name for name in CATALOGUE if getattr(figures, name)}
    assert measured == {name for name, figure in CATALOGUE.items() if figure.applies(setup)}
