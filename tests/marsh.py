"""Heron Marsh is a small game that uses boards, cards, records and conditions on moves all at once."""

from pathlib import Path

from tilebalance import load_game

MARSH = Path(__file__).parent / "designs" / "heron-marsh" / "game.toml"
CARDS = ["herons", "trails", "huts", "reeds", "dragons"]  # the last can never pay


def marsh(**settings):
    """Return the game with these settings."""
    return load_game(MARSH, settings=settings)
