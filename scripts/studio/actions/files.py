"""Opening, saving, printing, and going between versions."""

from functools import partial

from pydantic import Base64Bytes

from .. import opening
from ..studio import Studio
from ..tasks import Task
from ..workspace import Workspace
from .registry import Go, action, edit

_AFRESH: Go = dict.fromkeys(("view", "tile", "side", "page", "find", "scope", "players", "seats"))


@action
def open_game(studio: Studio, name: str) -> Go:
    if studio.opened:  # it may be the same game
        studio.opened.workspace.history.close()
    studio.open(opening.open_listed(name))
    return _AFRESH


@action
def open_dropped(studio: Studio, files: dict[str, Base64Bytes]) -> Go:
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


@action
def print_prototype(
    studio: Studio,
    size: str,
    paper: str,
    images: bool = False,
    changes_only: bool = False,
    no_pictures: bool = False,
) -> None:
    from ....reports.print.prototype import write_prototype  # it is slow to import

    desk, workspace = studio.desk, studio.desk.workspace
    write = partial(
        write_prototype,
        workspace.game,
        workspace.path.parent / "out" / f"{workspace.path.stem}-print",
        tile=size,
        paper=paper,
        earlier=workspace.pinned.game if changes_only else None,
        images=images,
        pictures=not no_pictures,
    )
    desk.printing = Task(lambda _: write(), studio.threads, after=desk.printing)
    desk.printed = workspace.index.current
