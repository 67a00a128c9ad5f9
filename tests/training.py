"""Tests that are not about skill let the bots learn from only a few games. A conftest imports the fixture."""

import pytest

SHORT_TRAINING = 25  # games, which is one batch


def set_usual_training(monkeypatch, games):
    """Make bots in this process learn from so many games, unless `trained:N` gives another number."""
    monkeypatch.setattr("tilebalance.analysis.simulation.jobs.usual_games", lambda setup: games)


@pytest.fixture(scope="module", autouse=True)
def short_training():
    """Shorten the training for a whole module, so that it also holds for the module's shared runs."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        set_usual_training(monkeypatch, SHORT_TRAINING)
        yield
