"""`tune` searches a space for each deck size and each combination of the settings that `--vary` names.

A *space* is the decks that may be tried under one set of rules (`search/space.py`). A *grouping* says which
rows must keep equal counts.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from ...games.errors import InputError, Notice
from ...games.game import Game
from ...games.rules.settings import dotted
from ...games.setup import Setup
from ..figures.applicability import has_colours
from ..figures.catalogue import CATALOGUE
from ..figures.conditions import Condition
from ..search.candidates import is_rule
from ..search.limits import Limits, RowGroup
from ..search.space import DeckSpace, GroupCounts
from ..simulation.variations import SettingsGrid, Value, write_settings

_MOST_NOTICES = 10
_LONG_WAY = 100  # a number that moves this far counts as half a swap more, and none as a whole one


def spaces_by_size(
    game: Game, grid: SettingsGrid, limits: Limits, targets: Sequence[Condition], setups: Sequence[Setup]
) -> tuple[list[list[DeckSpace]], list[Notice]]:
    """Return the spaces of each deck size, with the designer's own rules first, and notices of any left out.

    A space is left out if it cannot be played at the player counts of `setups`, or lacks a target's figure.
    """
    if "players" in grid.values:
        raise InputError("tune meets its targets at every player count. Choose them with --players.")
    has_colour_target = any(CATALOGUE[target.figure].needs is has_colours for target in targets)
    groupings = _groupings(game, limits, setups[-1], has_colour_target)
    counts = [setup.players for setup in setups]
    combinations = _combinations(game, grid)

    by_size = []
    refusals = {}
    for size_setting in [{"size": size} for size in grid.values.get("size", [])] or [{}]:
        spaces = []
        for combination, groups in product(combinations, groupings):
            settings = combination | size_setting
            is_own_grouping = groups is groupings[0]
            try:
                keeps_colours = not (is_own_grouping or has_colour_target)
                space = DeckSpace(game, settings, groups, counts, keeps_colours)
                for target, setup in product(targets, space.setups):
                    target.check_applies(setup)
                spaces.append(space)
            except InputError as refusal:
                if is_own_grouping:
                    refusals[write_settings(settings) or "the rules as they are"] = refusal
        if spaces:
            by_size.append(spaces)
    if not by_size:
        raise next(iter(refusals.values()))
    notices = [Notice("point-skipped", f"Skipped {name}: {refusal}") for name, refusal in refusals.items()]
    return by_size, notices[:_MOST_NOTICES]


def rules_among(settings: Mapping[str, Value], game: Game) -> dict[str, Value]:
    """Return the settings that no deck list can hold: rules, and parameters that its formulas name."""
    return {
        key: value for key, value in settings.items() if is_rule(key) or key.lower() in game.rules.parameters
    }


def is_unchanged(game: Game, space: DeckSpace, counts: GroupCounts) -> bool:
    """Return whether this deck of the space, under its rules, is the designer's own `game`."""
    has_same_deck = [row.count for row in space.deck(counts).rows] == [row.count for row in game.deck.rows]
    return has_same_deck and not rules_among(space.settings, space.game)


def handicap(game: Game, space: DeckSpace) -> float:
    """Return what the space's changes to the `game`'s rules count for, in swaps.

    Each counts as one, and a number as a little more the further it goes.
    """
    own_values = {**game.parameters, **dotted(game.rules.all_values())}
    swaps = 0.0
    for key, new in rules_among(space.settings, space.game).items():
        old = own_values.get(key, 0)
        distance = abs(new - old) if isinstance(new, int | float) and isinstance(old, int | float) else 1
        swaps += 1 + distance / (distance + _LONG_WAY)
    return swaps


def _combinations(game: Game, grid: SettingsGrid) -> list[dict[str, Value]]:
    """Return each different way in which the grid changes the game but for its size, the smallest first."""
    changing = {
        (key, value)
        for key, values in grid.values.items()
        for value in values
        if key != "size" and _changes_game(game, key, value)
    }
    combinations = {
        tuple(setting for setting in point.items() if setting in changing) for point in grid.points()
    }
    in_order = sorted(combinations | {()}, key=lambda combination: (len(combination), str(combination)))
    return [dict(combination) for combination in in_order]


def _groupings(game: Game, limits: Limits, setup: Setup, has_colour_target: bool) -> list[list[RowGroup]]:
    """Return the designer's groups, and then any that treat the colours alike.

    Without a target on the colours, the latter are only for a deck that already treats them so.
    """
    own_groups = limits.groups(game)
    kept_groups, alike_groups = limits.colour_groups(game, setup)
    if alike_groups and (has_colour_target or kept_groups == alike_groups):
        return [own_groups, alike_groups]
    return [own_groups]


def _changes_game(game: Game, key: str, value: Value) -> bool:
    """Return whether the setting differs from what the game has. One that it refuses does."""
    try:
        changed = game.with_settings({key: value})
    except InputError:
        return True
    return replace(changed, arguments=(), origin="") != replace(game, arguments=(), origin="")
