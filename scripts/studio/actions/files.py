"""Opening, saving, and going between versions."""

from pydantic import Base64Bytes

from .. import opening
from ..studio import Studio
from ..workspace import Workspace
from .play import ask_before_ending_play
from .registry import Go, action, edit

_AFRESH: Go = dict.fromkeys(("view", "tile", "side", "page", "find", "scope", "players", "seats"))


@action
def open_game(studio: Studio, name: str, ends_play: bool = False) -> Go:
    if not ends_play:
        ask_before_ending_play(studio)
    if studio.opened:  # it may be the same game
        studio.opened.workspace.history.close()
    studio.open(opening.open_listed(name))
    return _AFRESH


@action
def open_dropped(studio: Studio, files: dict[str, Base64Bytes], ends_play: bool = False) -> Go:
    if not ends_play:
        ask_before_ending_play(studio)
    studio.open(opening.open_dropped(files))
    return _AFRESH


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
