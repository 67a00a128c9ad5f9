"""Short ways to write a game by hand."""

from tests.reference.game import Game
from tests.reference.referee import Referee

ONE_AT_A_TIME = {"hand": 0, "draw": "before", "stuck": "discard", "ending": "all-laid", "scoring": "points"}


def lay(name, x, y, rotation=0):
    return {"lay": name, "x": x, "y": y, "rotation": rotation}


def claim(kind, at):
    return {"claim": kind, "at": at}


def turn(seat, *events, **keys):
    return {"seat": seat, "events": list(events), **keys}


def drawn(seat, laid, *events, **keys):
    """A turn that draws a tile and lays it."""
    return turn(seat, {"draw": laid["lay"]}, laid, *events, **keys)


def result_of(deck, rules, turns, **keys):
    """The result that the referee would demand of these turns of two players."""
    game = Game(deck, ONE_AT_A_TIME | rules, 2)
    replay = {"players": 2, "start": game.deck.start, "hands": [[], []], "set_aside": [], "turns": turns}
    result = game.play(Referee(game, replay | {"colours": None, "guesses": None} | keys, ()))
    assert result["turns"] == len(turns)
    return result
