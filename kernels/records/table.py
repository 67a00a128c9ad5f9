"""One table of a game in progress.

A *strand* is a connected piece of one kind on one tile, and a *network* is strands that are joined. A *slot*
is a place in the list of open cells. In a shape, `Used(length, field)` says that only the first `field`
entries are in use, and so are copied.
"""

from typing import Annotated

from ...games.limits import MAX_KINDS, MAX_STRANDS
from ..native.records import BYTE, FULL, HALF, SHORT, VECTOR, Array, Given, Record, Trail, Used
from .sizes import MOST_TOUCHED, SLOTS, SPARE_BITS


class _TableSetup(Record, copied=False, fixed=True):
    """The fields of a `Table` that kernel code only reads."""

    trail: Trail  # its state's


class _Grid(Record, copied=False):
    """The cells, of which `copy_table` copies those that are in use."""

    grid: Annotated[Array, FULL, Given("cells")]


class _TableSpace(Record, scratch=True):
    """The space in which the rules work on a table. None of it is part of the game."""

    # A direct-mapped cache of the orientations that leave a neighbouring cell fillable: see `board/legality`.
    spare_keys: Annotated[Array, FULL, 1 << SPARE_BITS, "sides"]
    spares: Annotated[Array, VECTOR, "blocks", "sides", 1 << SPARE_BITS]
    walk: int  # the number of the latest walk along a network's border
    visited: Annotated[Array, FULL, "goal_strands"]  # for each network, the last walk that came to it
    due: Annotated[Array, HALF, "goal_strands"]  # networks that are being paid for
    # The mover's moves under `may_lay` and `must_lay`, while the game waits for one: see `conditions`.
    permitted: Annotated[Array, VECTOR, "blocks", "sifted_slots"]


class _NetworkContents(Record):
    """What goals count in each network. These come after the grid, whose offset so stays a constant."""

    symbol_counts: int  # how many entries of the next are in use
    symbols: Annotated[Array, FULL, Used(Given("symbols"), "symbol_counts")]  # by network, then by symbol
    built_counts: int  # how many entries of the next are in use
    built: Annotated[Array, SHORT, Used(Given("built"), "built_counts")]  # tiles, by network, then by seat


class Table(_TableSetup, _Grid, _TableSpace, _NetworkContents):
    """The tiles that are laid, where more may go, and the networks that they make.

    Besides the grid, which `codes` draws, it has three lists. Each is several arrays with one index:

        by tile      its cell, orientation and seat, and its first strand
        by slot      an open cell, and what is legal there
        by strand    its kind and tile, its network, and the next strand of that

    Strands are numbered in the order of laying. A network is named for one of its strands, and its measures
    are at that strand's index. Here strands 0, 3 and 4 are network 0, and strands 1 and 2 are each alone:

        strand         0  1  2  3  4
        network        0  1  2  0  0
        next_strand    4  1  2  0  3      a ring for each network
        length         3  1  1  -  -
    """

    tiles: int  # the opening tile included; each half of a domino is one
    newest: int  # the first of those that the last move laid
    first_in_frame: int  # the corners of the rectangle in which the frame leaves room
    last_in_frame: int
    tile_cell: Annotated[Array, HALF, Used("tiles", "tiles")]
    tile_orientation: Annotated[Array, SHORT, Used("tiles", "tiles")]
    tile_seat: Annotated[Array, BYTE, Used("tiles", "tiles")]

    open_count: int  # how many slots are in use
    playable: Annotated[Array, FULL, "blocks"]  # the designs that have a legal placement
    open_cell: Annotated[Array, HALF, Used(SLOTS, "open_count")]
    open_kinds: Annotated[Array, FULL, Used(SLOTS, "open_count")]  # what a tile there continues, or all ones
    legal: Annotated[Array, VECTOR, "blocks", Used(SLOTS, "open_count")]

    strands: int  # how many
    longest: Annotated[Array, SHORT, MAX_KINDS]  # the length of each kind's longest network
    tile_strand: Annotated[Array, HALF, Used("tiles", "tiles")]  # its first
    stopped_count: int  # of the networks that the last move met and did not continue, and the sites round it
    stopped: Annotated[Array, HALF, Used(MOST_TOUCHED, "stopped_count")]
    closed_count: int  # of the networks that the last move closed
    closed: Annotated[Array, HALF, Used(MOST_TOUCHED + MAX_STRANDS, "closed_count")]
    network: Annotated[Array, HALF, Used("strands", "strands")]
    next_strand: Annotated[Array, HALF, Used("strands", "strands")]
    twin: Annotated[Array, HALF, Used("strands", "strands")]  # a ring of one tile's strands of one kind
    kind: Annotated[Array, BYTE, Used("strands", "strands")]
    strand_tile: Annotated[Array, SHORT, Used("strands", "strands")]
    length: Annotated[Array, SHORT, Used("strands", "strands")]  # of a network
    open_ends: Annotated[Array, SHORT, Used("strands", "strands")]  # of a network; a site's empty cells

    # Only in a game with goals. They are zero until set, and all but the first array are of a network.
    goal_strands: int  # as `strands`, or 0 in a game without goals
    has_contents: Annotated[Array, BYTE, Used("goal_strands", "goal_strands")]  # any symbol, or a builder
    is_site: Annotated[Array, BYTE, Used("goal_strands", "goal_strands")]
    is_broken: Annotated[Array, BYTE, Used("goal_strands", "goal_strands")]  # it can never be a loop
    followers: Annotated[Array, FULL, Used("goal_strands", "goal_strands")]  # FOLLOWER_BITS for each seat
