import os

import pytest

from tilebalance import load_game

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does; NumPy is not loaded yet

HEADER = "name,count,north,east,south,west,strands,start,points\n"


@pytest.fixture
def game_of(tmp_path):
    """Loads rows of a clean deck list under a built-in game's rules, or the default ones."""

    def load(rows, rules=None, **settings):
        path = tmp_path / "deck.csv"
        path.write_text(HEADER + rows, encoding="utf-8")
        return load_game(rules, deck=path, settings=settings) if rules else load_game(path, settings=settings)

    return load
