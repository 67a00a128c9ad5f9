"""Short ways to write a game by hand."""

from tests.reference.game import Game
from tests.reference.referee import Referee

ONE_AT_A_TIME = {"hand": 0, "draw": "before", "stuck": "discard", "ending": "all-laid", "scoring": "points"}


def lay(name, x, y, rotation=0):
    """Return the event of laying a tile of this row."""
    return {"lay": name, "x": x, "y": y, "rotation": rotation}


def claim(kind, at):
    """Return the event of putting a follower on the strand of this kind at a place such as "E3"."""
    return {"claim": kind, "at": at}


def turn(seat, *events, **keys):
    """Return a seat's turn with these events, and any other keys."""
    return {"seat": seat, "events": list(events), **keys}


def drawn(seat, laid, *events, **keys):
    """Return a turn that draws a tile and lays it, before any other events."""
    return turn(seat, {"draw": laid["lay"]}, laid, *events, **keys)


def result_of(deck, rules, turns, **keys):
    """Return the result that the referee would demand of these turns of two players.

    `keys` are added to the replay.
    """
    game = Game(deck, ONE_AT_A_TIME | rules, 2)
    replay = {"players": 2, "start": game.deck.start, "hands": [[], []], "set_aside": [], "turns": turns}
    replay |= {"colours": None, "guesses": None} | keys
    result = game.play(Referee(game, replay, random_seats=()))
    assert result["turns"] == len(turns)
    return result
