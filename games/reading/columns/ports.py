"""Lists that give a tile's paths by the ports at their two ends, which is a form that is not read.

A *port* is a numbered point on a tile's rim: a square has two on each side, and a hexagon one or two.
"""

import re
from collections.abc import Sequence

from ...errors import InputError
from ...tiles.shapes import HEX, SQUARE
from ..header_words import spaced
from ..majority import mostly
from ..sheet import SheetRow

_PORTS_OF_A_TILE = (HEX.sides, 2 * SQUARE.sides, 2 * HEX.sides)
_WORDS_FOR_ENDS = (("from", "to"), ("start", "end"), ("in", "out"), ("entry", "exit"))
_LETTERS_LOOKED_AT = 200  # In a row, ports come before any long note.


def ports_refusal(source: str) -> InputError:
    """Return the refusal of such a list, which says how to write its paths."""
    return InputError(
        f"{source} lists pairs of ports, a form that is not read. Under the header "
        f"{','.join(SQUARE.side_names)} (for hexagons, side1 to side6), write each side's edge: path|path is "
        "a side with two ports. In a column headed strands, say which ports each path joins: N1S2 N2E1, or "
        "on a hexagon AD BC EF. If the columns are sides after all, say which is which with --columns."
    )


def pairs_eight_ports(rows: Sequence[SheetRow]) -> bool:
    """Return whether most rows have each of eight ports once, as (0,5),(1,4),(2,7),(3,6) has.

    No list of sides looks like that, so this may be asked before the list is read.
    """
    return _most_rows_have_each_port(rows, [2 * SQUARE.sides])


def may_pair_ports(rows: Sequence[SheetRow]) -> bool:
    """Return whether most rows have each of a tile's ports once. So would a hexagon of six numbered kinds."""
    return _most_rows_have_each_port(rows, _PORTS_OF_A_TILE)


def heads_ends_of_paths(header: SheetRow) -> bool:
    """Return whether a header has both ends of several paths, as Line1From, Line1To and Line2From do."""
    headings = [re.findall(r"[a-z]+", spaced(cell)) for cell in header.cells]
    return any(all(sum(end in words for words in headings) > 1 for end in ends) for ends in _WORDS_FOR_ENDS)


def _most_rows_have_each_port(rows: Sequence[SheetRow], port_counts: Sequence[int]) -> bool:
    """Return whether most rows have each port once, for a tile with one of these numbers of ports."""
    return mostly(_has_each_port(row, port_counts) for row in rows)


def _has_each_port(row: SheetRow, port_counts: Sequence[int]) -> bool:
    """Return whether a run of the row's numbers, or of its digits, counts from 0 or 1 in some order."""
    text = " ".join(row.cells)[:_LETTERS_LOOKED_AT]
    # A bar divides a side into lanes, as in 1|2, so the numbers are kinds of edge.
    if "|" in text:
        return False
    for ports in port_counts:
        # Ports of one digit may be run together, as in 05142736.
        numbers = [int(number) for number in re.findall(r"\d" if ports < 10 else r"\d+", text)]
        runs = (sorted(numbers[first : first + ports]) for first in range(len(numbers)))
        if any(run in (list(range(ports)), list(range(1, ports + 1))) for run in runs):
            return True
    return False
