"""These actions set how many games are measured, and search for changes."""

from dataclasses import replace

from pydantic import NonNegativeInt

from ....analysis.search.limits import Limits
from ....analysis.simulation.plan import parse_games
from ....analysis.suggest.study import SuggestStudy
from ....games.editing.tiles import LOCKED
from ....games.errors import InputError
from ....reports.text.proposals import change_statements
from ..proposals import Merge, Searched
from ..questions import ActionQuestion, AnswerButton
from ..studio import Studio
from ..tasks import Task
from ..views.suggest import levers_of
from .registry import action

_MOST_CLASHES = 6  # that a question lists, so that its buttons stay on the screen


@action
def games(studio: Studio, value: str) -> None:
    """Set the number of games at each player count, or go back to the usual number if `value` is empty."""
    studio.plan = replace(studio.plan, games=parse_games(value) if value else None)


@action
def suggest(
    studio: Studio, budget: str = "", players: str = "", target: str = "", free: list[str] | None = None
) -> None:
    """Begin a search, with the options of `tilebalance suggest`.

    `free` are the rules, parameters and size that it may change.
    """
    desk = studio.desk
    game = studio.game_to_report()
    locks = [name for name in levers_of(game) if name not in (free or ())]
    if any(LOCKED in row.tags for row in game.deck.rows):
        locks.append(LOCKED)
    # The studio's number of games is for its own figures. The search chooses how many confirm a proposal.
    plan = replace(studio.plan, games=None, players=players or None)
    study = SuggestStudy(game, plan, target.replace(",", " ").split(), budget or None, Limits(lock=locks), ())
    desk.search = Task(study.play, studio.threads, after=desk.search)
    desk.searched = Searched(desk.workspace.index.current, desk.workspace.now.draft, game)


@action
def stop_search(studio: Studio) -> None:
    """Stop the search, which then shows what it has so far."""
    if search := studio.desk.search:
        search.stop()


@action
def apply_proposal(studio: Studio, number: NonNegativeInt, overrides_edits: bool | None = None) -> None:
    """Make a proposal's changes to the game as it is now. Ask where they clash with later edits.

    `number` counts from 0. `overrides_edits` is the answer, or None until the question has been asked.
    """
    desk = studio.desk
    workspace = desk.workspace
    suggestions = desk.search and desk.search.outcome
    if not (suggestions and desk.searched):
        raise InputError("That search is gone. Search again.")
    proposal = suggestions.proposals[number]
    applied = desk.searched.applied_in(workspace.history)
    holds = None if applied is None else suggestions.proposals[applied]
    merge = Merge(desk.searched, holds, proposal, bool(overrides_edits))
    now = merge.onto(workspace.now.draft, workspace.game)
    if merge.clashes and overrides_edits is None:
        raise _about_clashes(number, merge.clashes)
    # A statement that adds or removes tiles has its verb in its label.
    words = " ".join(
        f"{statement.label} {statement.text}" if statement.label in ("Add", "Remove") else statement.text
        for statement in change_statements(proposal, suggestions.before.counts)
    )
    extent = ", but for your own edits" if merge.clashes and not overrides_edits else ""
    if now.draft == workspace.now.draft:
        raise InputError(f"That leaves nothing for proposal {number + 1} to change.")
    workspace.change(now, f"Proposal {number + 1}{extent}: {words}", keeps_order=True)
    desk.searched.applied[workspace.index.current] = number


def _about_clashes(number: int, clashes: list[str]) -> ActionQuestion:
    """Return the question of whether the edits or the proposal, numbered from 0, should hold."""
    details = clashes[:_MOST_CLASHES]
    if len(clashes) > _MOST_CLASHES:
        details.append(f"And {len(clashes) - _MOST_CLASHES:,} more.")
    answers = [
        AnswerButton("Keep my edits, and apply the rest", {"overrides_edits": False}),
        AnswerButton("Use the proposal’s", {"overrides_edits": True}),
    ]
    return ActionQuestion(
        f"Proposal {number + 1} clashes with your edits since the search.", details, answers
    )
