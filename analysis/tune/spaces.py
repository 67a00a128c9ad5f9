"""The spaces to search: one for each deck size and combination of the rules that `--vary` names."""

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
from ..search.limits import Group, Limits
from ..search.space import DeckSpace
from ..simulation.variations import SettingsGrid, Value, write_settings

_MOST_NOTICES = 10


def spaces_by_size(
    game: Game, grid: SettingsGrid, limits: Limits, targets: Sequence[Condition], setups: Sequence[Setup]
) -> tuple[list[list[DeckSpace]], list[Notice]]:
    """The designer's own rules come first at each size. What cannot be played is left out, with a notice."""
    if "players" in grid.values:
        raise InputError("tune meets its targets at every player count. Choose them with --players.")
    is_unasked = not any(CATALOGUE[target.figure].needs is has_colours for target in targets)
    groupings, players = _groupings(game, limits, setups[-1], is_unasked), [setup.players for setup in setups]
    moves = {(key, one) for key, values in grid.values.items() for one in values if _moves(game, key, one)}
    others = {tuple(item for item in point.items() if item in moves) for point in grid.points()} | {()}
    in_order = sorted(others, key=lambda other: (len(other), str(other)))
    sizes, refusals = [], {}
    for sized in [{"size": size} for size in grid.values.get("size", [])] or [{}]:
        spaces = []
        for other, groups in product(in_order, groupings):
            try:
                keeps_colours = is_unasked and groups is not groupings[0]
                space = DeckSpace(game, dict(other) | sized, groups, players, keeps_colours)
                for target, setup in product(targets, space.setups):
                    target.check_applies(setup)
                spaces.append(space)
            except InputError as refusal:
                if groups is groupings[0]:
                    refusals[write_settings(dict(other) | sized) or "the rules as they are"] = refusal
        sizes += [spaces] if spaces else []
    if not sizes:
        raise next(iter(refusals.values()))
    notices = [Notice("point-skipped", f"Skipped {name}: {refusal}") for name, refusal in refusals.items()]
    return sizes, notices[:_MOST_NOTICES]


def rules_among(settings: Mapping[str, Value], game: Game) -> dict[str, Value]:
    """The settings that no deck list can hold: rules, and the parameters that this game's goals name."""
    return {
        key: value for key, value in settings.items() if is_rule(key) or key.lower() in game.rules.parameters
    }


def handicap(game: Game, space: DeckSpace) -> float:
    """A rule that is moved counts as one swap, and a number as a little more the further it goes."""
    own, total = {**game.parameters, **dotted(game.rules.to_json())}, 0.0
    for key, new in rules_among(space.settings, space.game).items():
        old = own.get(key, 0)
        far = abs(new - old) if isinstance(new, int | float) and isinstance(old, int | float) else 1
        total += 1 + far / (far + 100)
    return total


def _groupings(game: Game, limits: Limits, setup: Setup, is_unasked: bool) -> list[list[Group]]:
    """The designer's groups, and any that treat the colours alike.

    If fair colours `is_unasked` for, the latter are only for a deck that already treats them so.
    """
    own, (kept, alike) = limits.groups(game.deck), limits.colour_groups(game.deck, setup)
    return [own, alike] if alike and (kept == alike or not is_unasked) else [own]


def _moves(game: Game, key: str, value: Value) -> bool:
    """Whether a setting, other than the size, changes the game."""
    if key == "size":
        return False
    try:
        changed = game.with_settings({key: value})
    except InputError:
        return True
    return replace(changed, arguments=(), origin="") != replace(game, arguments=(), origin="")
