"""The events of a watched game, from which replays and the figures on how it feels are made."""

from .records import JOURNAL

# Each event has a seat and two numbers, `what` and `detail`:
(
    OPENED,  # orientation, cell; a game's first event
    DEALT,  # design
    SET_ASIDE,  # design
    TURN,  # the seat's turn begins
    LEADERS,  # before each round and at the end: the seats in the lead, a bit for each
    DREW,  # design
    OFFERED,  # the number of legal moves, 1 if the player may decline
    LAID,  # orientation, cell
    STUCK,
    SWAPPED,  # the design given up, the design drawn
    DISCARDED,  # design
    GUESSED,  # the seat guessed at, colour
    LEFT_IN_HAND,  # design, copies
    ENDED,  # cause; a game's last event
) = range(14)

# The driver hands the journal to Python at this length. The rest is room for all that can happen between
# two choices: a deal, a draw and a pass for every tile, and an ending.
NEARLY_FULL = JOURNAL - 49_152
