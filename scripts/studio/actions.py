"""All that the page does besides editing: opening, saving, versions, searching and playing."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Base64Bytes, NonNegativeInt

from ...analysis.simulation.plan import parse_games
from ...analysis.suggest.study import SuggestStudy
from ...games.editing.deck_list import with_rows
from ...games.editing.rules import with_settings
from ...games.editing.tiles import LOCKED
from ...games.errors import InputError
from ...games.rules import RULES
from ...reports.text.proposals import change_statements
from . import opening
from .playtest import Playtest
from .registry import Go, action, edit
from .studio import Studio
from .tasks import Task
from .workspace import Loaded, Workspace

_DEALS = 10**6
_AFRESH: Go = dict.fromkeys(("view", "tile", "side", "page", "find", "scope", "players", "seats"))
_NO_MOVE: Go = dict.fromkeys(("held", "cell", "turn"))


@action
def open_game(studio: Studio, name: str) -> Go:
    open_now = studio.opened and studio.opened.workspace
    if not (open_now and (name == open_now.index.source or Path(name) in open_now.now.draft.files)):
        studio.open(opening.open_listed(name))
    return _AFRESH


@action
def open_dropped(studio: Studio, files: dict[str, Base64Bytes]) -> Go:
    studio.open(opening.open_dropped(files))
    return _AFRESH


@action
def games(studio: Studio, value: str) -> None:
    studio.plan = replace(studio.plan, games=parse_games(value) if value else None)


@edit
def save(workspace: Workspace) -> None:
    workspace.save()


@edit
def settle_clash(workspace: Workspace, keep_ours: bool) -> None:
    workspace.settle_clash(keep_ours)


@edit
def go_to(workspace: Workspace, number: int) -> None:
    workspace.go_to(number)


@edit
def undo(workspace: Workspace) -> None:
    workspace.go_to(workspace.version.parent or workspace.index.current)


@edit
def pin(workspace: Workspace, number: int | None = None) -> None:
    workspace.pin(number or workspace.index.current)


@action
def suggest(
    studio: Studio, budget: str = "", players: str = "", target: str = "", free: list[str] | None = None
) -> None:
    """`free` are the rules, parameters and size that it may change."""
    desk, game = studio.desk, studio.game_to_report()
    locks = [name for name in (*RULES, *game.parameters, "size") if name not in (free or ())]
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


@action
def deal(studio: Studio, seats: list[str], number: str = "") -> Go:
    desk, game = studio.desk, studio.desk.workspace.game
    if number and not (number.isdecimal() and len(number) < 12):
        raise InputError("A deal's number is a whole number. Leave it empty for a new deal.")
    chosen, version = int(number) if number else secrets.randbelow(_DEALS), desk.workspace.index.current
    game.setup(len(seats))
    desk.table = Task(lambda _: Playtest(game, version, seats, chosen), studio.threads)
    return _NO_MOVE


@action
def move(studio: Studio, choice: dict[str, Any], made: int) -> Go:
    """`made` is how many choices the tab knew of, so that a double click is not two moves."""
    if made == len((playtest := studio.desk.playtest).actions):
        playtest.act(choice)
    return _NO_MOVE


@action
def take_back(studio: Studio) -> Go:
    studio.desk.playtest.undo()
    return _NO_MOVE


@action
def reveal(studio: Studio) -> None:
    studio.desk.playtest.reveal()


@action
def save_played(studio: Studio) -> None:
    studio.desk.playtest.save(studio.desk.workspace.path.parent)


@action
def leave_table(studio: Studio) -> Go:
    studio.desk.table = None
    return _NO_MOVE
