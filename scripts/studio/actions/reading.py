"""Answers to the reader's questions. They go under [reading] in the game file."""

from typing import Literal

from ....games.editing.toml_text import Key
from ....games.errors import InputError, quoted
from ....games.reading.options import ReadingOptions
from ....games.reading.questions import ReadingQuestion
from ..workspace import Loaded, Workspace
from .registry import edit


@edit
def answer(workspace: Workspace, setting: Literal["sheet", "start", "encoding", "only"], value: str) -> None:
    _read_with(workspace, {("reading", setting): value or None}, f"Read with {setting} = {value}")


@edit
def answer_columns(workspace: Workspace, columns: tuple[str, ...] = (), no_count: bool = False) -> None:
    """`columns` has our name for each of the sheet's, or nothing."""
    named = [name for name in columns if name]
    if twice := [name for name in dict.fromkeys(named) if named.count(name) > 1]:
        raise InputError(f"Only one column can be {twice[0]}.")
    given: dict[str, object] = {"count": "none"} if no_count else {}
    given |= {name: number for number, name in enumerate(columns, 1) if name}
    if not given:
        raise InputError("Choose what a column holds, in the box above it.")
    _read_with(workspace, {("reading", "columns", name): at for name, at in given.items()}, "Columns named")


@edit
def answer_word(workspace: Workspace, word: str, is_blank: bool) -> None:
    earlier = ReadingOptions.parse(workspace.now.draft.content.get("reading", {})).blank
    values: dict[Key, object] = (
        {("reading", "blank"): [*earlier, word]} if is_blank else {("reading", "same", word): word}
    )
    _read_with(workspace, values, f"{quoted(word)} means {'no route' if is_blank else 'a kind'}")
    if workspace.version.parent == workspace.index.baseline:  # that deck was not yet the one that was meant
        workspace.pin(workspace.index.current)


def _read_with(workspace: Workspace, values: dict[Key, object], label: str) -> None:
    """An answer may lead to another question."""
    now = Loaded(workspace.now.draft.with_values(values))
    if now.error and not isinstance(now.error, ReadingQuestion):
        raise now.error
    workspace.change(now, label)
