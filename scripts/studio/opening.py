"""From GAME, or files dropped on the page, to a workspace. New games get a folder in the working one."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...games.editing.draft import Draft, unused
from ...games.errors import InputError, listed, quoted
from ...games.files.access import read_bytes
from ...games.files.init import GAME_FILE
from ...games.files.loading import BUILTIN_FOLDER, builtin_names, find_game, load_game
from ...games.limits import MAX_FILE_BYTES
from ...games.reading.deck_list import read_sheet
from ...games.reading.options import ReadingOptions
from ...games.reading.questions import ReadingQuestion
from ...games.reading.sheets.workbooks import is_workbook
from . import disk
from .history import folder_of, read_index
from .workspace import Workspace

LIST_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
_MOST_LISTED = 60


def open_game(name: str) -> Workspace:
    """Whatever was edited under this name before is carried on with."""
    if name.lower().endswith(".toml") and read_index(Path(name)).versions:  # it may never have been saved
        return Workspace(Draft(Path(name), b""), "")
    path = find_game(name, Path())
    if path.suffix.lower() != ".toml":
        return _open_list(path)
    if path.parent.resolve() == BUILTIN_FOLDER.resolve():
        return _open_builtin(path.stem)
    return Workspace(disk.on_disk(Draft(path, read_bytes(path, name))), "As opened")


def open_listed(name: str) -> Workspace:
    """One that the page offers, which is all that it may ask for."""
    if name in builtin_names():
        return _open_builtin(name)
    if name not in map(str, games_here()):
        raise InputError(f"There is no game {quoted(name)} in this folder.")
    return open_game(os.path.join(os.curdir, name))


def games_here() -> list[Path]:
    """The game files and deck lists in the working folder, and game files one folder down."""
    here = Path()
    files = {*here.glob("*.toml"), *here.glob("*/*.toml")}
    games = {path for path in files if _is_game_file(path)} | set(_edited_here())
    named = {Draft(path, disk.content(path) or b"").deck_path for path in games}
    lists = {path for path in here.glob("[!.~]*") if path.suffix.lower() in LIST_SUFFIXES} - named
    return [*sorted(games), *sorted(lists)][:_MOST_LISTED]


def open_dropped(files: Mapping[str, bytes]) -> Workspace:
    """A deck list, a game file, or the two together. They are copied into a new folder."""
    files = {_file_name(name): content for name, content in files.items()}
    game_files = [name for name in files if name.lower().endswith(".toml")]
    lists = [name for name in files if name not in game_files]
    if len(game_files) > 1 or len(lists) > 1 or not files:
        raise InputError("Drop one deck list, or a game file together with its deck list.")
    for name, content in files.items():
        _check_upload(name, content, is_list=name in lists)
    folder = unused(
        Path(re.sub(r"[\W_]+", "-", Path([*game_files, *lists][0]).stem.lower()).strip("-") or "game")
    )
    if game_files:
        draft = _dropped_game(Draft(folder / game_files[0], files[game_files[0]]), files)
    else:
        draft = Draft.for_list(folder / lists[0], files[lists[0]], folder / GAME_FILE)
    disk.write(draft)
    return Workspace(draft, "As dropped on the page")


def _open_builtin(name: str) -> Workspace:
    copies = (path for path in _edited_here() if _source_of(path) == name)
    path = next(copies, None) or unused(Path(f"my-{name}")) / GAME_FILE
    return Workspace(Draft.copy_of(load_game(name), path), f"The built-in {name}", source=name)


def _open_list(deck: Path) -> Workspace:
    """Its game file is the one of its name, unless that is another game's."""
    content, path = read_bytes(deck, str(deck)), deck.with_suffix(".toml")
    _check_upload(str(deck), content, is_list=True)
    while found := disk.content(path):
        if Draft(path, found).deck_path == deck or _began_with(path, deck):
            return open_game(os.path.join(os.curdir, path))
        path = path.with_stem(f"{path.stem}-game")
    return Workspace(Draft.for_list(deck, content, path), "As opened, with the default rules")


def _began_with(path: Path, deck: Path) -> bool:
    """Whether this game was first made for that list, whose tiles may since have moved to a CSV."""
    first = read_index(path).versions[:1]
    texts = (disk.content(folder_of(path) / version.files.game_file) or b"" for version in first)
    return any(Draft(path, text).deck_path == deck for text in texts)


def _edited_here() -> Iterator[Path]:
    """The game files that have a history, whether or not they have been saved."""
    for folder in sorted((*Path().glob(".*.toml.studio"), *Path().glob("*/.*.toml.studio"))):
        yield folder.with_name(folder.stem[1:])


def _source_of(path: Path) -> str:
    with suppress(InputError):
        return read_index(path).source
    return ""


def _is_game_file(path: Path) -> bool:
    return not Draft(path, disk.content(path) or b"").content.keys().isdisjoint(("deck", "extends", "rows"))


def _file_name(name: str) -> str:
    """Never a path, nor a hidden file."""
    last = Path(re.sub(r"[^\w .()-]+", "_", re.split(r"[/\\]", name)[-1]).strip(". ") or "tiles.csv")
    return last.stem[:60] + last.suffix[:8]


def _check_upload(name: str, content: bytes, is_list: bool) -> None:
    """Refuses what no answer on the page could make readable."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(too_large(name))
    with suppress(ReadingQuestion):
        sheet = read_sheet(content, name, ReadingOptions()) if is_list or is_workbook(content, name) else None
        if sheet and (sheet.too_large or not sheet.rows):
            raise InputError(sheet.too_large or f"{name} is empty. Give it a row for each tile.")


def too_large(name: str) -> str:
    return f"{name} is past the limit of {MAX_FILE_BYTES // 2**20} MB. Save the deck list alone, as CSV."


def _dropped_game(draft: Draft, files: Mapping[str, bytes]) -> Draft:
    """It may name no file but one that came with it."""
    content, name = draft.content, draft.path.name
    if not content:
        draft.load()
    if content.get("extends", "") not in ("", *builtin_names()):
        raise InputError(f"{name} extends another file, so open it where it lies: tilebalance studio {name}")
    if "deck" not in content:
        return draft
    deck = _file_name(str(content["deck"]))
    if deck not in files or deck == name:
        raise InputError(f"{name} needs its deck list. Drop {listed([name, deck])} together.")
    return replace(draft.with_values({("deck",): deck}), deck_list=files[deck])
