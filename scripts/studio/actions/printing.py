"""This action makes a prototype."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ....games.errors import Notice, listed
from ....games.game import Game
from ....games.tiles.deck import named
from .. import prints
from ..history_index import PrintOptions
from ..loaded import rows_with_outside_pictures
from ..questions import ActionQuestion, AnswerButton
from ..studio import Desk, Studio
from ..tasks import Task
from .registry import action

if TYPE_CHECKING:
    from ....reports.print.prototype import Prototype


@action
def print_prototype(
    studio: Studio,
    size: str,
    paper: str,
    images: bool = False,
    changes_only: bool = False,
    since: int | None = None,
    no_pictures: bool = False,
    outside_pictures: bool | None = None,
) -> None:
    """Begin a PDF. Most of the arguments are those of `tilebalance print`.

    With `changes_only` it starts from the print numbered `since`, by default the last. `outside_pictures` is
    the designer's answer on pictures outside the game's folder, or None until they have been asked.
    """
    from ....reports.print.prototype import write_prototype  # it is slow to import

    desk = studio.desk
    workspace = desk.workspace
    version = workspace.index.current
    options = PrintOptions(size=size, paper=paper, images=images, no_pictures=no_pictures)
    earlier = prints.earlier_print(workspace, since, options) if changes_only else None
    if no_pictures:
        game = replace(workspace.game, deck=workspace.game.deck.showing({}))
        notices: list[Notice] = []
    else:
        game, notices = _with_pictures(desk, outside_pictures)

    def work(_: object) -> "Prototype":
        """Write the files, and record the print unless another game has been opened meanwhile."""
        pictures = prints.pictures_of(game, workspace.path.parent)
        out = workspace.path.parent / "out" / f"{workspace.path.stem}-print"
        prototype = write_prototype(game, out, tile=size, paper=paper, earlier=earlier, images=images)
        games = [*earlier.games, game] if earlier else [game]
        with studio.lock:
            if studio.opened is desk:
                prints.record(workspace.history, version, options, games, pictures)
        return replace(prototype, notices=[*notices, *prototype.notices])

    desk.printing = Task(work, studio.threads, after=desk.printing)
    desk.printed = version


def _with_pictures(desk: Desk, outside_too: bool | None) -> tuple[Game, list[Notice]]:
    """Return the game to print, and a notice of any pictures that are left out.

    A deck list could name any file, so pictures outside the game's folder are printed only with consent.
    `outside_too` is that answer, and None raises the question. The desk remembers the files agreed to.
    """
    workspace = desk.workspace
    whole = workspace.now.with_all_pictures or workspace.game
    rows = [row for row in rows_with_outside_pictures(whole, workspace.path) if row.count]
    paths = {row.image for row in rows if row.image}
    if outside_too or paths <= desk.outside_pictures:
        desk.outside_pictures |= paths
        return whole, []
    if outside_too is None:
        answers = [
            AnswerButton("Print them", {"outside_pictures": True}),
            AnswerButton("Use our drawings for those", {"outside_pictures": False}),
        ]
        detail = f"For {named(rows)}, the deck list names {listed(sorted(paths), most=4)}."
        raise ActionQuestion("Print the pictures that lie outside the game’s folder?", [detail], answers)
    text = f"Our drawings stand in for pictures outside the game's folder: those of {named(rows)}."
    return workspace.game, [Notice("bad-picture", text)]
