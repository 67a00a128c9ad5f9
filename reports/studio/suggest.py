"""A search for changes: its form, its progress and its proposals."""

from typing import Any

from ...games.editing.tiles import LOCKED
from ...games.game import Game
from ...games.rules import RULES
from ..html.render import render
from ..suggest import text as wording
from ..tiles.drawing import TileArt


def levers_of(game: Game) -> dict[str, str]:
    """What a search may change unless it is locked, besides swapping tiles. Each has its words."""
    rules = {name: rule.about for name, rule in RULES.items() if rule.lever and game.rules.applies(name)}
    return (
        rules | {"size": "the number of tiles"} | {name: f"the parameter {name}" for name in game.parameters}
    )


def suggest_view(game: Game, search: Any, **more: Any) -> str:
    """`search` is the task, if there is one."""
    found = search and search.outcome
    return render(
        "studio/suggest.html",
        game=game,
        search=search,
        found=found,
        wording=wording,
        art=TileArt.of_runs(found.before) if found and found.proposals else None,
        levers=levers_of(game),
        locked=sum(LOCKED in row.tags for row in game.deck.rows),
        **more,
    )
