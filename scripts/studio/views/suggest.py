"""A search for changes: its form, its progress and its proposals."""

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
    """What a search may change unless it is locked, besides swapping tiles. Each has its words."""
    rules = {name: rule.about for name, rule in RULES.items() if rule.lever and game.rules.applies(name)}
    return (
        rules | {"size": "the number of tiles"} | {name: f"the parameter {name}" for name in game.parameters}
    )


def suggest_view(
    game: Game, search: Task[Suggestions] | None, searched: Searched | None, workspace: Workspace
) -> str:
    """`search` is the task, if there is one."""
    found = search.outcome if search else None
    return render(
        "suggest.html",
        game=game,
        search=search,
        found=found,
        wording=wording,
        art=TileArt.of_runs(found.before) if found and found.proposals else None,
        levers=levers_of(game),
        locked=sum(LOCKED in row.tags for row in game.deck.rows),
        searched=searched,
        applied=searched.applied_in(workspace.history) if searched else None,
        workspace=workspace,
    )
