"""The space in which `greedy` predicts what moves would pay. None of it is part of the game."""

from typing import Annotated

from ...games.limits import MAX_KINDS, MAX_STRANDS
from ..native.records import BYTE, FULL, Array, Given, Record
from .sizes import BORDER_ENTRIES, LINE, MOST_MET, MOST_TOUCHED, PAYOFF_BITS


class Forecast(Record, scratch=True):
    """The scratch space of `bots/prediction`, whose parts last for different times.

    | caches of payoffs | one weighing of a seat's table | one cell | one tile on that cell |

    A *weighing* is one look at the table for one seat. Each has a number, with which all that is remembered
    during it is marked, so nothing needs clearing. The modules named below are those of `bots/prediction`.
    """

    payoffs: Annotated[Array, FULL, 1 << PAYOFF_BITS, 5]  # see `payoffs`
    typical_pay: int  # of a follower; 0 until it is first needed

    # What the seat expects of the rest of the game: see `outlook`.
    weighing: int  # the number of the present one
    turns_left: int  # the tiles that the seat will lay after this one
    will_grow: int  # whether an open network may count on its owner for another tile
    follower_cost: int  # the worth that is given up by placing a follower now
    kind_key: Annotated[Array, FULL, MAX_KINDS]  # each kind's part of a key of `payoffs`
    border_keys: Annotated[Array, FULL, BORDER_ENTRIES]  # this and the next are the cache of `borders_of`
    border_counts: Annotated[Array, FULL, BORDER_ENTRIES, 2]  # networks, and closed ones
    growth: int  # what a unit of a rope's room to grow is worth: see `lengths`
    stake: Annotated[Array, FULL, MAX_KINDS]  # what a point for each colour is worth
    offer_worth: Annotated[Array, FULL, LINE]  # of each face-up tile, by its place
    anywhere: Annotated[Array, FULL, "designs"]  # the worth of what is left to play once each is laid

    # The networks that face one cell, each at a *place* in these arrays: see `encounter`.
    met: int  # how many
    met_network: Annotated[Array, FULL, MOST_MET]
    # These six have a spare last place, which stays 0.
    met_ends: Annotated[Array, FULL, MOST_MET + 1]  # the open ends that are left once the cell is filled
    met_length: Annotated[Array, FULL, MOST_MET + 1]
    met_open_ends: Annotated[Array, FULL, MOST_MET + 1]  # those that it has now
    met_followers: Annotated[Array, FULL, MOST_MET + 1]
    met_worth: Annotated[Array, FULL, MOST_MET + 1]
    met_digest: Annotated[Array, FULL, MOST_MET + 1]

    # The ends that face that cell.
    faced: int  # how many
    faced_place: Annotated[Array, BYTE, MOST_TOUCHED]  # of the end's network
    faced_edge: Annotated[Array, BYTE, MOST_TOUCHED]
    faced_side: Annotated[Array, BYTE, MOST_TOUCHED]
    faced_end: Annotated[Array, BYTE, MOST_TOUCHED]  # of that edge; for a domino, the half that it faces
    # For each half of the tile, the set of its sides that face empty cells.
    empty_sides: Annotated[Array, FULL, 2]
    sides_touching: int  # how many

    joins: Annotated[Array, FULL, MAX_STRANDS]  # the set of places that each of a tile's strands joins

    # By network.
    met_place: Annotated[Array, BYTE, Given("networks")]  # valid only if `met_network` agrees
    weighed: Annotated[Array, FULL, Given("networks")]  # the weighing in which the next two were worked out
    worth: Annotated[Array, FULL, Given("networks")]
    digest: Annotated[Array, FULL, Given("networks")]  # a hash of its measures: see `payoffs`
