"""This records what has been printed of a game, so that the next print can be of only what differs.

A print is a PDF that was made here, and is numbered from 1. The baseline is the version of the game that the
shown one is compared with.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...games.editing.draft import Draft
from ...games.errors import InputError
from ...games.game import Game
from ...games.reading.access import path_from
from ...reports.print.earlier import EarlierPrint, picture_digests
from ...reports.print.sizes import parse_tile
from .history import History
from .history_index import Print, PrintedPicture, PrintOptions
from .workspace import Workspace

_BASELINE = 0  # in place of a print's number, for a prototype that was not made here
_MOST_PRINTS = 10  # that are remembered. Not every PDF gets printed, so the last alone would not do


def starting_points(workspace: Workspace) -> dict[int, str]:
    """Return what a print of changes may start from, by number and in words. The likeliest comes first."""
    points: dict[int, str] = {}
    for printed in reversed(workspace.index.prints):
        name = f"print {printed.number}" if points else "the last print"
        points[printed.number] = f"{name}, of version {printed.version}"
    if workspace.now.draft != workspace.pinned.draft:
        points[_BASELINE] = f"the baseline, version {workspace.index.baseline}"
    return points


def earlier_print(workspace: Workspace, number: int | None, options: PrintOptions) -> EarlierPrint:
    """Return one of the `starting_points`, by default the first. Refuse if new tiles would not fit it."""
    points = starting_points(workspace)
    if number is None:
        number = next(iter(points), None)
    if number == _BASELINE and workspace.pinned.game:
        return EarlierPrint.of(workspace.pinned.game)
    printed = next((printed for printed in workspace.index.prints if printed.number == number), None)
    if not printed:
        raise InputError("There is no such print to start from. Choose another, or print every tile.")
    *before, game = (workspace.history.draft(files).load() for files in printed.games)
    shape = game.deck.shape
    if shape != workspace.game.deck.shape:
        raise InputError(f"That print was of {shape.plural}, so none of them can be kept. Print every tile.")
    # As text the sizes are rounded to a tenth of a millimetre, so that 2in equals 50.8mm.
    if str(parse_tile(options.size, shape)) != str(parse_tile(printed.options.size, shape)):
        raise InputError(
            f"That print's tiles are {printed.options.size}, so new ones of {options.size} would not fit "
            "them. Give the same size, or print every tile."
        )
    # The recorded games have no pictures, so the last gets back those that it was printed with.
    rows = []
    digests = {}
    for row, picture in zip(game.deck.rows, printed.pictures, strict=True):
        path = (workspace.path.parent / picture.path).resolve() if picture else None
        rows.append(replace(row, image=path))
        if path and picture:
            digests[path] = picture.digest
    game = replace(game, deck=replace(game.deck, rows=tuple(rows)))
    return EarlierPrint([*before, game], digests, is_recorded=True)


def pictures_of(game: Game, folder: Path) -> list[PrintedPicture | None]:
    """Return each row's picture as it now is. `folder` is the game file's."""
    digests = picture_digests(row for row in game.deck.rows if row.count)
    return [
        PrintedPicture(path=path_from(folder, row.image), digest=digests[row.image])
        if row.image in digests
        else None
        for row in game.deck.rows
    ]


def record(
    history: History,
    version: int,
    options: PrintOptions,
    games: Sequence[Game],
    pictures: list[PrintedPicture | None],
) -> None:
    """Add a print to the history. The arguments are the fields of `Print`."""
    prints = history.index.prints
    # Pictures are recorded apart from the games, by their digests, since their files may change.
    bare = (replace(game, deck=game.deck.showing({})) for game in games)
    copies = [history.stored(Draft.copy_of(game, history.path)) for game in bare]
    number = prints[-1].number + 1 if prints else 1
    prints.append(Print(number=number, version=version, options=options, games=copies, pictures=pictures))
    del prints[:-_MOST_PRINTS]
    history.keep()
