"""This makes a workspace from GAME, or from files dropped on the page.

A workspace is an open game with its history of versions, which lies in a hidden folder beside its game file.
A game that has been edited here may have a history and no saved files yet. A draft is the content of a game
file and its deck list. A new game gets a folder in the working one.
"""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...games.editing.draft import Draft, unused
from ...games.errors import InputError, listed, quoted
from ...games.files.init import GAME_FILE
from ...games.files.loading import BUILTIN_FOLDER, builtin_names, find_game, load_game
from ...games.limits import MAX_FILE_BYTES
from ...games.reading.access import read_bytes
from ...games.reading.deck_list import read_sheet
from ...games.reading.options import ReadingOptions
from ...games.reading.questions import ReadingQuestion
from ...games.reading.sheets.workbooks import is_workbook
from . import disk
from .history import folder_of, read_index
from .workspace import Workspace

LIST_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
_MOST_LISTED = 60  # of the games in a folder, which is about a screenful
_LONGEST_STEM = 60  # of a dropped file's name, since Windows limits the length of a path
_LONGEST_SUFFIX = 8


def open_game(name: str) -> Workspace:
    """Open a built-in game, a game file or a deck list, with whatever was edited under that name before."""
    # A game with a history may never have been saved. The history has its content, so the draft is empty.
    if name.lower().endswith(".toml") and read_index(Path(name)).versions:
        return Workspace(Draft(Path(name), b""), "")
    path = find_game(name, Path())
    if path.suffix.lower() != ".toml":
        return _open_list(path)
    if path.parent.resolve() == BUILTIN_FOLDER.resolve():
        return _open_builtin(path.stem)
    return Workspace(disk.on_disk(Draft(path, read_bytes(path, name))), "As opened")


def open_listed(name: str) -> Workspace:
    """Open one of the games that the page offers, which are all that it may ask for."""
    if name in builtin_names():
        return _open_builtin(name)
    if name not in map(str, games_here()):
        raise InputError(f"There is no game {quoted(name)} in this folder.")
    return open_game(os.path.join(os.curdir, name))  # "./" keeps it from being taken for a built-in's name


def games_here() -> list[Path]:
    """Return the game files and deck lists in the working folder, and game files one folder down.

    A deck list that one of those game files names is left out, as are hidden files and Office's lock files,
    which begin with ~.
    """
    folder = Path()
    files = {*folder.glob("*.toml"), *folder.glob("*/*.toml")}
    games = {path for path in files if _is_game_file(path)} | set(_edited_here())
    named = {Draft(path, disk.content(path) or b"").deck_path for path in games}
    lists = {path for path in folder.glob("[!.~]*") if path.suffix.lower() in LIST_SUFFIXES} - named
    return [*sorted(games), *sorted(lists)][:_MOST_LISTED]


def open_dropped(files: Mapping[str, bytes]) -> Workspace:
    """Copy a deck list, a game file, or the two together into a new folder, and open them there."""
    files = {_file_name(name): content for name, content in files.items()}
    game_files = [name for name in files if name.lower().endswith(".toml")]
    lists = [name for name in files if name not in game_files]
    if len(game_files) > 1 or len(lists) > 1 or not files:
        raise InputError("Drop one deck list, or a game file together with its deck list.")
    for name, content in files.items():
        _check_upload(name, content, is_list=name in lists)
    stem = Path([*game_files, *lists][0]).stem
    folder = unused(Path(re.sub(r"[\W_]+", "-", stem.lower()).strip("-") or "game"))
    if game_files:
        draft = _dropped_game(Draft(folder / game_files[0], files[game_files[0]]), files)
    else:
        draft = Draft.for_list(folder / lists[0], files[lists[0]], folder / GAME_FILE)
    disk.write(draft)
    return Workspace(draft, "As dropped on the page")


def _open_builtin(name: str) -> Workspace:
    """Open the copy of a built-in game that was edited here before, or else a new one."""
    copies = (path for path in _edited_here() if _source_of(path) == name)
    path = next(copies, None) or unused(Path(f"my-{name}")) / GAME_FILE
    return Workspace(Draft.copy_of(load_game(name), path), f"The built-in {name}", source=name)


def _open_list(deck: Path) -> Workspace:
    """Open a deck list, with the game file of the same name.

    If that file is another list's, "-game" is added to the name until it is this list's, or is free.
    """
    content = read_bytes(deck, str(deck))
    path = deck.with_suffix(".toml")
    _check_upload(str(deck), content, is_list=True)
    while game_file := disk.content(path):
        if Draft(path, game_file).deck_path == deck or _began_with(path, deck):
            return open_game(os.path.join(os.curdir, path))
        path = path.with_stem(f"{path.stem}-game")
    return Workspace(Draft.for_list(deck, content, path), "As opened, with the default rules")


def _began_with(path: Path, deck: Path) -> bool:
    """Return whether this game was first made for that list, whose tiles may since have moved to a CSV."""
    first = read_index(path).versions[:1]
    texts = (disk.content(folder_of(path) / version.files.game_file) or b"" for version in first)
    return any(Draft(path, text).deck_path == deck for text in texts)


def _edited_here() -> Iterator[Path]:
    """Yield the game files that have a history, whether or not they have been saved."""
    for folder in sorted((*Path().glob(".*.toml.studio"), *Path().glob("*/.*.toml.studio"))):
        yield folder.with_name(folder.stem[1:])  # .game.toml.studio is the history of game.toml


def _source_of(path: Path) -> str:
    """Return the built-in game that this game file began as a copy of, or nothing."""
    with suppress(InputError):
        return read_index(path).source
    return ""


def _is_game_file(path: Path) -> bool:
    """Return whether a TOML file has tiles, which one such as pyproject.toml has not."""
    return not Draft(path, disk.content(path) or b"").content.keys().isdisjoint(("deck", "extends", "rows"))


def _file_name(name: str) -> str:
    """Return a safe name for a dropped file, which is never a path, nor that of a hidden file."""
    last_part = re.split(r"[/\\]", name)[-1]
    safe = Path(re.sub(r"[^\w .()-]+", "_", last_part).strip(". ") or "tiles.csv")
    return safe.stem[:_LONGEST_STEM] + safe.suffix[:_LONGEST_SUFFIX]


def _check_upload(name: str, content: bytes, is_list: bool) -> None:
    """Refuse a file that no answer on the page could make readable."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(too_large(name))
    with suppress(ReadingQuestion):  # the page will ask it
        # A workbook is read as a list even if it has the name of a game file.
        if is_list or is_workbook(content, name):
            sheet = read_sheet(content, name, ReadingOptions())
            if sheet.too_large or not sheet.rows:
                raise InputError(sheet.too_large or f"{name} is empty. Give it a row for each tile.")


def too_large(name: str) -> str:
    """Return the refusal of a file that is past the limit."""
    return f"{name} is past the limit of {MAX_FILE_BYTES // 2**20} MB. Save the deck list alone, as CSV."


def _dropped_game(draft: Draft, files: Mapping[str, bytes]) -> Draft:
    """Return a dropped game file with its deck list. It may name no file but one that came with it."""
    content = draft.content
    name = draft.path.name
    if not content:
        draft.load()  # it is empty or not TOML, and this raises the error that says so
    if content.get("extends", "") not in ("", *builtin_names()):
        raise InputError(f"{name} extends another file, so open it where it lies: tilebalance studio {name}")
    if "deck" not in content:
        return draft
    deck = _file_name(str(content["deck"]))
    if deck not in files or deck == name:
        raise InputError(f"{name} needs its deck list. Drop {listed([name, deck])} together.")
    return replace(draft.with_values({("deck",): deck}), deck_list=files[deck])
