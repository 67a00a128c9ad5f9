from pathlib import Path

import pytest

from tilebalance import load_game, simulate
from tilebalance.analysis.figures.catalogue import CATALOGUE
from tilebalance.games.files.loading import builtin_names

MANUAL = "".join(page.read_text("utf-8") for page in (Path(__file__).parents[3] / "docs").glob("*.md"))


def row_of(name, figure):
    needs = f"; needs {figure.needs.words}" if figure.needs else ""
    return f"| `{name}` | {figure.label} | {figure.meaning}{needs} |"


def test_the_manual_has_each_figures_row():
    missing = [row for name, figure in CATALOGUE.items() if (row := row_of(name, figure)) not in MANUAL]
    assert not missing, "Add to the table of figures:\n" + "\n".join(missing)


@pytest.mark.parametrize("name", builtin_names())
def test_a_figure_is_measured_just_where_it_is_declared_to_apply(name):
    game = load_game(name, settings={"guessing": True})
    setup = game.setups()[0][0]
    figures = simulate(game, players=setup.players, games=5)[setup.players]
    measured = {name for name in CATALOGUE if getattr(figures, name)}
    assert measured == {name for name, figure in CATALOGUE.items() if figure.applies(setup)}
