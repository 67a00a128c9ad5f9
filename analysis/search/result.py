"""A change that a search found, and what it did on games that played no part in finding it."""

from ..edits import RuleEdit, TileEdit
from ..figures.differences import Assessment
from ..simulation.variations import Value
from ..stats.estimates import Frozen


class TriedChange(Frozen):
    settings: dict[str, Value]  # as `--set` takes them, or like "players.2-3.hand" for some player counts
    parameters: dict[str, Value]  # those of the settings that are parameters
    swaps: int  # tiles replaced, from the deck that the settings alone give
    tiles: int
    edits: list[TileEdit]  # from the designer's deck
    rule_sheet: list[RuleEdit]
    assessments: dict[str, Assessment]  # by bot
