"""This tells a game in progress in words, without naming what is hidden from the viewer."""

from collections.abc import Iterator, Sequence

from ....games.setup import Setup
from ....reports.replay import words
from ....reports.replay.steps import Replay
from ....reports.tiles.drawing import TileArt
from ....reports.tiles.table import TablePart
from ..playtest import PlayerAction


def story(art: TileArt, setup: Setup, record: Replay, hands: Sequence[object]) -> Iterator[str]:
    """Yield each turn of the game so far, `record`, in words. `hands` has None for each hidden hand."""
    tie_breaks = [goal.name for goal in setup.goals if goal.breaks_ties]
    for number, turn in enumerate(record["turns"], 1):
        seat = turn["seat"]
        deeds = list(_deeds(art, setup, turn["events"], is_hand_hidden=hands[seat - 1] is None))
        is_turn_over = number < len(record["turns"]) or record["result"]
        if not deeds and is_turn_over:
            deeds = ["passes"]
        if turn.get("extra"):
            deeds.insert(0, words.EXTRA_TURN)
        phrases = [words.Phrase(deed, seat) for deed in deeds]
        for payment in turn.get("payments", ()):
            # A goal that only breaks ties adds nothing to a score.
            if payment.get("goal") not in tie_breaks:
                phrases.append(words.Phrase(words.payment(payment, setup)))
        if phrases:
            yield " ".join(words.sentences(phrases, setup))


def _deeds(art: TileArt, setup: Setup, events: Sequence[PlayerAction], is_hand_hidden: bool) -> Iterator[str]:
    """Yield what a seat did in one turn. What goes into a hidden hand, or back to the pile, is not named."""
    lay: PlayerAction = {}
    for event in events:
        if "lay" in event:
            lay = event
        if "claim" in event:  # it puts a follower on the tile that was laid last
            part = TablePart(lay["x"], lay["y"], event["claim"], event["at"])
            yield words.claim(art.rows[lay["lay"]], lay["rotation"], part)
        elif is_hand_hidden and "draw" in event:
            yield words.deed({"draw": "a tile"}, setup)
        elif is_hand_hidden and "swap" in event:
            yield words.deed({"swap": "a tile", "for": "another"}, setup)
        elif "show" not in event:
            yield words.deed(event, setup)
