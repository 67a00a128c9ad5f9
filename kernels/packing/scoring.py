"""The points of tiles, edges and kinds.

A tile's *contacts* are its sides that touch other tiles. A set of designs has a word for each *block* of 64.
"""

from ...games.setup import Setup
from ...games.tiles.edges import edges_agree, kinds_on
from ..codes import BLOCK_SIZE, FROM_START, KNOT_POINTS, LOOSE_POINTS
from ..records import PackedGame
from .faces import edges_by_code, word_of


def pack_scoring(game: PackedGame, setup: Setup) -> None:
    """Write what tiles, edges and kinds are worth under the game's scoring.

    `weighs_lengths` and `weighs_opening` tell `greedy` whether to look at the lengths of networks apart from
    goals, and at which of them lie on the opening tile.
    """
    game.weighs_lengths = setup.rules.scoring != "points" or any(setup.rules.close_points.values())
    game.weighs_opening = setup.rules.scoring == "knots-tied" or game.rope == FROM_START
    if setup.rules.scoring == "points":
        _pack_points(game, setup)
    if setup.rules.scoring == "knots-tied":
        _pack_knots(game, setup)
    if setup.rules.closed_among(setup.kinds):
        game.counts_closes = True
    if game.counts_contacts or "formulas" in setup.rules.families():
        _pack_agreement(game, setup)


def _pack_points(game: PackedGame, setup: Setup) -> None:
    """Write the points for tiles, matched edges and closed networks, and which of them need counting."""
    rules = setup.rules
    for code, edge in edges_by_code(setup).items():
        game.match_points[code] = sum(rules.match_points.get(kind, 0) for kind in kinds_on(edge))
    game.tile_points[: game.designs] = [design.points for design in setup.designs]
    game.close_points[: len(setup.kinds)] = [rules.close_points.get(kind, 0) for kind in setup.kinds]
    game.counts_closes = bool(rules.close_points) or any(goal.when == "closed" for goal in setup.goals)
    # These are the goals whose words `touching` and `matches` can be about the new tile.
    pays_for_new_tile = any(goal.when == "laid" and not goal.of for goal in setup.goals)
    game.counts_contacts = bool(rules.match_points) or pays_for_new_tile


def _pack_agreement(game: PackedGame, setup: Setup) -> None:
    """Note which pairs of edges count for the word `matches`."""
    edges = edges_by_code(setup)
    for code, edge in edges.items():
        game.agrees[code, list(edges)] = [
            edges_agree(edge, other, setup.rules.match) for other in edges.values()
        ]


def _pack_knots(game: PackedGame, setup: Setup) -> None:
    """Write what each design's marks are worth, and which designs have a knot for every opening kind.

    The aim is one tile with a knot on every network of the opening tile, and those designs are the
    `finishers` that could meet it. If the pile opens the table, its kinds are not known yet, so any design
    with a knot counts.
    """
    worth = {"knot": KNOT_POINTS, "loose": LOOSE_POINTS, "": 0}
    start = setup.deck.start
    for number, design in enumerate(setup.designs):
        game.tile_points[number] = sum(worth[strand.mark] for strand in design.face.strands)
        knotted = {strand.kind for strand in design.face.strands if strand.mark == "knot"}
        if knotted and (start is None or knotted >= start.face.kinds):
            block, bit = divmod(number, BLOCK_SIZE)
            game.finishers[block] |= word_of([bit])
