"""What comes out of a batch of games."""

from typing import Annotated

from ...games.limits import MAX_DESIGNS, MAX_GOALS, MAX_PLAYERS
from ..native.records import FULL, Array, Given, Record
from .sizes import LINE, ROWS


class Rows(Record):
    """A batch of games to play, and a row for each one played.

    Python sets `seed`, `first` and `wanted`. The engine then writes game `first + r` at index `r` of each
    array whose last axis is ROWS, so that an array is one column of a table of games.
    """

    seed: int
    first: int  # the number of the first game
    wanted: int  # how many games, as is the next
    played: int
    discarded_in: Annotated[Array, FULL, MAX_DESIGNS]  # how many of the batch's games discard each design
    last_discarded: Annotated[Array, FULL, MAX_DESIGNS]  # 1 + the row of the last of them
    turns: Annotated[Array, FULL, ROWS]
    tiles_laid: Annotated[Array, FULL, ROWS]
    stuck_turns: Annotated[Array, FULL, ROWS]
    cause: Annotated[Array, FULL, ROWS]
    winners: Annotated[Array, FULL, ROWS]  # a bit for each seat
    margin: Annotated[Array, FULL, ROWS]  # the highest score minus the next
    scores: Annotated[Array, FULL, MAX_PLAYERS, ROWS]
    # The others are written only under the rules that give them a meaning.
    colours: Annotated[Array, FULL, MAX_PLAYERS, ROWS]
    ropes: Annotated[Array, FULL, MAX_PLAYERS, ROWS]
    right_guesses: Annotated[Array, FULL, ROWS]
    winners_unguessed: Annotated[Array, FULL, ROWS]  # had the guesses not counted
    aim: Annotated[Array, FULL, ROWS]  # 1 if the aim of knots-tied was met
    tile_points: Annotated[Array, FULL, ROWS]  # all seats together, as are the next three
    match_points: Annotated[Array, FULL, ROWS]
    close_points: Annotated[Array, FULL, ROWS]
    penalty_points: Annotated[Array, FULL, ROWS]
    goal_points: Annotated[Array, FULL, Given("goals"), MAX_PLAYERS, ROWS]
    discards: Annotated[Array, FULL, ROWS]  # only with extras; without them, each discard is a stuck turn
    followers_placed: Annotated[Array, FULL, ROWS]  # all seats together, as is the next
    lays_without_follower: Annotated[Array, FULL, ROWS]  # tiles laid by a player who had none left
    extra_turns: Annotated[Array, FULL, ROWS]  # those of `turns` that `again` gave
    cards_up: Annotated[Array, FULL, ROWS]  # the shared cards, with a bit for each goal
    cards_held: Annotated[Array, FULL, MAX_PLAYERS, ROWS]  # each seat's secret ones
    # For each place in a draft's line: the wins and final scores of its takers, summed over the game's lines.
    place_wins: Annotated[Array, FULL, LINE, ROWS]  # in parts of WHOLE_WIN
    place_scores: Annotated[Array, FULL, LINE, ROWS]

    def __init__(self, goals: int = MAX_GOALS) -> None:
        """Reserve the rows, with room for the points of as many goals as `goals` says."""
        super().__init__(goals=goals)
