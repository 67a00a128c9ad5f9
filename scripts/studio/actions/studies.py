"""How many games are measured, and searching for changes."""

from dataclasses import replace

from pydantic import NonNegativeInt

from ....analysis.simulation.plan import parse_games
from ....analysis.suggest.study import SuggestStudy
from ....games.editing.deck_list import with_rows
from ....games.editing.rules import with_settings
from ....games.editing.tiles import LOCKED
from ....games.errors import InputError
from ....reports.studio.suggest import levers_of
from ....reports.text.proposals import change_statements
from ..studio import Studio
from ..tasks import Task
from ..workspace import Loaded
from .registry import action


@action
def games(studio: Studio, value: str) -> None:
    studio.plan = replace(studio.plan, games=parse_games(value) if value else None)


@action
def suggest(
    studio: Studio, budget: str = "", players: str = "", target: str = "", free: list[str] | None = None
) -> None:
    """`free` are the rules, parameters and size that it may change."""
    desk, game = studio.desk, studio.game_to_report()
    locks = [name for name in levers_of(game) if name not in (free or ())]
    locks += [LOCKED] * any(LOCKED in row.tags for row in game.deck.rows)
    plan = replace(studio.plan, games=None, players=players or None)
    study = SuggestStudy(game, plan, target.replace(",", " ").split(), budget or None, locks, ())
    desk.search = Task(study.play, studio.threads, after=desk.search)
    desk.searched = desk.workspace.index.current


@action
def stop_search(studio: Studio) -> None:
    if search := studio.desk.search:
        search.stop()


@action
def apply_proposal(studio: Studio, number: NonNegativeInt) -> None:
    """To the version that was searched, since it was tried on no other."""
    desk, history = studio.desk, studio.desk.workspace.history
    if not (found := desk.search and desk.search.outcome):
        raise InputError("That search is gone. Search again.")
    proposal, draft = found.proposals[number], history.draft(history[desk.searched].files)
    draft = with_settings(draft, draft.load(), proposal.settings)
    game, counts = draft.load(), [row["count"] for row in proposal.after.deck]
    rows = [
        row if row.count == count else replace(row, count=count, formula="")
        for row, count in zip(game.deck.rows, counts, strict=True)
    ]
    now = Loaded(draft, game) if tuple(rows) == game.deck.rows else Loaded(*with_rows(draft, game, rows))
    said = change_statements(proposal, found.before.counts)
    words = " ".join(
        f"{one.label} {one.text}" if one.label in ("Add", "Remove") else one.text for one in said
    )
    desk.workspace.change(now, f"Proposal {number + 1}: {words}", keeps_order=True)
