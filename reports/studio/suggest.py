"""A search for changes: its form, its progress and its proposals."""

from typing import Any

from ...games.editing.tiles import LOCKED
from ...games.game import Game
from ...games.rules import RULES
from ..html.render import render
from ..suggest import text as wording
from ..tiles.drawing import TileArt


def suggest_view(game: Game, search: Any, **more: Any) -> str:
    """`search` is the task, if there is one."""
    found = search and search.outcome
    levers = {name: rule.about for name, rule in RULES.items() if rule.lever and game.rules.applies(name)}
    levers |= {"size": "the number of tiles"} | {name: f"the parameter {name}" for name in game.parameters}
    return render(
        "studio/suggest.html",
        game=game,
        search=search,
        found=found,
        wording=wording,
        art=TileArt.of_runs(found.before) if found and found.proposals else None,
        levers=levers,
        locked=sum(LOCKED in row.tags for row in game.deck.rows),
        **more,
    )
