"""These actions open and save games, and go between versions.

An action returns a `Go`: the changes to the tab's place, which is the keys in its address.
"""

from pydantic import Base64Bytes

from .. import opening
from ..studio import Studio
from ..workspace import Workspace
from .play import ask_before_ending_play
from .registry import Go, action, edit

# This clears the keys that spoke of the last game.
_AFRESH: Go = dict.fromkeys(("view", "tile", "side", "page", "find", "scope", "players", "seats"))


@action
def open_game(studio: Studio, name: str, ends_play: bool = False) -> Go:
    """Open one of the games that the page lists. Unless `ends_play`, ask first if moves would be lost."""
    if not ends_play:
        ask_before_ending_play(studio)
    if studio.opened:  # it may be the same game, whose lock must be released first
        studio.opened.workspace.history.close()
    studio.open(opening.open_listed(name))
    return _AFRESH


@action
def open_dropped(studio: Studio, files: dict[str, Base64Bytes], ends_play: bool = False) -> Go:
    """Open these files, by their names, as a new game. Unless `ends_play`, ask if moves would be lost."""
    if not ends_play:
        ask_before_ending_play(studio)
    studio.open(opening.open_dropped(files))
    return _AFRESH


@edit
def save(workspace: Workspace) -> None:
    """Write the shown version to the game's own files."""
    workspace.save()


@edit
def settle_clash(workspace: Workspace, keep_ours: bool) -> None:
    """Go on with the edits made here, or with another program's."""
    workspace.settle_clash(keep_ours)


@edit
def go_to(workspace: Workspace, number: int) -> None:
    """Show the version of this number."""
    workspace.go_to(number)


@edit
def undo(workspace: Workspace) -> None:
    """Show the version from which the shown one was made."""
    workspace.go_to(workspace.version.parent or workspace.index.current)


@edit
def pin(workspace: Workspace, number: int | None = None) -> None:
    """Make a version the baseline, by default the one that is shown."""
    workspace.pin(number or workspace.index.current)
