"""The features by which a bot values a position, and their units. Training reads this as plain Python.

A position's value is the sum of its features, each times a weight. The general features come first. Then each
*source* of points has a block of its own. A source is a goal, or another thing that a score takes from
networks: `close_points`, ropes, or under `knots-tied` all networks and those of the opening tile.

    | general | source 0: held, other, the rest | source 1: held, other, the rest | ...

A source's block sums the *prospects* of the networks that it pays for. A network that somebody holds counts
in `held`: for the player who holds it, and against their rivals. `other` has the networks that nobody holds.
Where only a player's best network is paid, `held` has that one, and `other` has all of theirs.

A *stake* is what a point for some player is worth to the one whose position is valued: 1 for their own, and
minus an equal share of 1 for each rival's. Where each has a table of their own, rivals count for nothing.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..games.limits import MAX_GOALS

# Whole numbers stand for fractions, so that every processor makes the same moves.
UNIT = 64  # a prospect of one point, a sure chance, or a stake in all of a point
ONE = UNIT * UNIT  # a feature of 1: a prospect times a stake
FULL_WEIGHT = 1024  # a weight of 1

# A phase is how much of the game is left, from PHASES at its start to 0 at its end. A feature has a weight at
# each of the knots, and between two knots its weight is on the straight line from one to the other. These are
# the knots of a linear spline, and have nothing to do with ropes.
PHASES = 64
KNOTS = (0, 12, PHASES)

(
    MARGIN,  # the score less the rivals' mean if the game ended now; its weight is always 1
    CONSTANT,  # always 1
    EARNED,  # the part of the margin that has been paid already
    FOLLOWERS,  # those in hand, less the rivals' mean, as are the next three
    HAS_ONE_FOLLOWER,
    HAS_TWO_FOLLOWERS,
    HAS_THREE_FOLLOWERS,
    OPEN_CELLS,
    DEAD_CELLS,  # open cells on which no design fits
    CRAMPED,  # 1 / (n + 1), where n open cells can still be filled
    JAMMED,  # 1 if no design fits anywhere
    PLAYABLE_DESIGNS,  # the share of the designs that fit somewhere
    HAND_SIZE,
    HAND_CAN_LAY,  # 1 if some tile in hand fits somewhere
    HAND_PLAYABLE,  # how many designs in hand fit somewhere
    HAND_PLAYABLE_TWICE,  # those that fit on two cells, and so are hard to block
    NEXT_CAN_LAY,  # the same of the next player's hand, where hands are open
    NEXT_PLAYABLE,
    NEXT_PLAYABLE_TWICE,
    OTHERS_CAN_LAY,  # how many of the rivals after that one can lay
    TURN_GOES_ON,  # the tiles that the mover may still lay in this turn if one fits, and any extra turn
    PLACE_IN_LINE,  # the mover's place in the order of picking in a draft, from 0
    FIRST_IN_LINE,  # 1 if that place is the first
    HAND_OWN_COLOUR,  # the tiles in hand that carry the player's colour
    HAND_TRAITS,  # the first of the traits below, each summed over the tiles in hand
) = range(25)

# What tells one design from another while it is in hand.
(
    MATES,  # the share of the deck's designs that could be laid against a side, summed over its sides
    ENDS,  # its sides that are not blank
    KINDS,  # how many it carries
    OWN_POINTS,
    SYMBOL_COPIES,
) = range(TRAITS := 5)

# The prospects of one network under one source. It faces n cells that can still be filled, and its chance is
# that of drawing a tile for every one of them. A gain is what the source's own formula would pay more.
(
    PAY,  # for the network as it stands
    PAY_BY_CHANCE,
    CLOSING_BY_CHANCE,  # the gain if it were closed with n more tiles
    CLOSING_BY_CELL,  # that gain over n
    CLOSING_AT_ONE,  # that gain if n is 1
    CLOSING,  # that gain if n is not 0
    GROWTH,  # the gain from one more tile
    GROWTH_BY_ROOM,  # that gain times n, up to a limit
    GROWTH_BY_SUPPLY,  # that gain times how common the network's kind is in the deck
    ONE_SYMBOL,  # the best gain from one more symbol
    ONE_SYMBOL_BY_SUPPLY,  # that gain times how common symbols are on its kind
    THREE_SYMBOLS,  # the best gain from up to three more symbols
    BORDERS_CLOSING,  # the gain if all the networks that it borders were closed
    IS_OPEN,  # 1 if n is not 0
    PER_CELL,  # 1 over n
    CHANCE,
) = range(PROSPECTS := 16)

# The parts of a source's block.
HELD = 0
OTHER = PROSPECTS
PRIZE = 2 * PROSPECTS  # the prize that the player would get now
PRIZE_LEAD = PRIZE + 1  # how safe that is: their lead over the best rival, squeezed to between -1 and 1
PAID = PRIZE + 2  # what a tie-break has paid so far, or what a whole goal would pay if the game ended now
# The rest are only for the whole goals of `bots/appraisal/whole_goals`.
IN_PLAY = PRIZE + 3  # 1 unless it is a card that the player cannot see in play
SUMS = PRIZE + 4  # the values of its formula's first few sums, for the player's own tiles
MOST_SUMS = 3
BLOCK = SUMS + MOST_SUMS  # the features in a block

LESSON_HEADING = 3  # the words before a recorded position's features: the game's number, seat and phase

GENERAL = HAND_TRAITS + TRAITS  # how many general features there are
MAX_SOURCES = MAX_GOALS + 3  # no scoring adds more than three to the goals
MAX_FEATURES = GENERAL + MAX_SOURCES * BLOCK


def feature_count(sources: int) -> int:
    """Return how many features a game has, given its number of sources of points."""
    return GENERAL + sources * BLOCK


def knot_shares() -> NDArray[np.int64]:
    """Return, for each phase, the proportions in which the knots' weights make up its weight.

    The result is by phase and knot, in whole numbers. Divide a row by its sum to get shares of 1.
    """
    shares = np.zeros((PHASES + 1, len(KNOTS)), np.int64)
    for knot, (start, end) in enumerate(pairwise(KNOTS)):
        phases = np.arange(start, end + 1)
        shares[phases] = 0  # a knot's own phase is in two stretches, and the later one replaces the earlier
        shares[phases, knot] = end - phases
        shares[phases, knot + 1] = phases - start
    return shares
