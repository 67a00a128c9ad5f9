"""This view shows a search for changes: its form, its progress and its proposals."""

from ....analysis.suggest.result import Suggestions
from ....games.editing.tiles import LOCKED
from ....games.game import Game
from ....games.rules.declarations import RULES
from ....reports.suggest import text as wording
from ....reports.tiles.drawing import TileArt
from ..proposals import Searched
from ..tasks import Task
from ..workspace import Workspace
from .render import render


def levers_of(game: Game) -> dict[str, str]:
    """Return what a search may change besides swapping tiles, each by its name and with its words."""
    levers = {name: rule.about for name, rule in RULES.items() if rule.lever and game.rules.applies(name)}
    levers["size"] = "the number of tiles"
    return levers | {name: f"the parameter {name}" for name in game.parameters}


def suggest_view(
    game: Game, search: Task[Suggestions] | None, searched: Searched | None, workspace: Workspace
) -> str:
    """Return the form, and any `search` with its proposals for the game that was `searched`."""
    suggestions = search.outcome if search else None
    return render(
        "suggest.html",
        game=game,
        search=search,
        suggestions=suggestions,
        wording=wording,
        art=TileArt.of_runs(suggestions.before) if suggestions and suggestions.proposals else None,
        levers=levers_of(game),
        locked=sum(LOCKED in row.tags for row in game.deck.rows),
        searched=searched,
        applied=searched.applied_in(workspace.history) if searched else None,
        workspace=workspace,
    )
