"""These actions answer the questions that come up in reading a deck list.

The answers go under [reading] in the game file. The baseline is the version that the shown one is compared
with. Marked rows are those that a workbook hides or crosses out.
"""

from typing import Literal

from ....games.editing.answers import with_columns_by_header
from ....games.editing.deck_list import marked_rows, with_marks_settled
from ....games.editing.toml_text import TomlKey
from ....games.editing.words import with_meaning
from ....games.errors import InputError, listed, quoted
from ....games.reading.questions import ReadingQuestion
from ....games.tiles.deck import names_of
from ..disk import is_xlsx_or_ods
from ..loaded import Loaded
from ..workspace import Workspace
from .registry import edit


@edit
def answer(workspace: Workspace, setting: Literal["sheet", "start", "encoding", "only"], value: str) -> None:
    """Read the list with this value of a setting, or without the setting if the value is empty."""
    _read_with(workspace, {("reading", setting): value or None}, f"Read with {setting} = {value}")


@edit
def answer_columns(workspace: Workspace, columns: tuple[str, ...] = (), no_count: bool = False) -> None:
    """Say which column is which. `columns` has our name for each column of the sheet, or "" for no name.

    `no_count` says that no column is the count, so that each row is one tile.
    """
    named = [name for name in columns if name]
    if twice := [name for name in dict.fromkeys(named) if named.count(name) > 1]:
        raise InputError(f"Only one column can be {twice[0]}.")
    numbers: dict[str, object] = {"count": "none"} if no_count else {}
    numbers |= {name: number for number, name in enumerate(columns, 1) if name}
    if not numbers:
        raise InputError("Choose what a column holds, in the box above it.")
    values: dict[TomlKey, object] = {("reading", "columns", name): number for name, number in numbers.items()}
    _read_with(workspace, values, "Columns named")


@edit
def answer_word(workspace: Workspace, word: str, is_blank: bool) -> None:
    """Say whether a doubtful word is a blank side or a kind. The baseline is then read so too."""
    draft = with_meaning(workspace.now.draft, word, "" if is_blank else word)
    label = f"{quoted(word)} means {'no route' if is_blank else 'a kind'}"
    workspace.change(Loaded(draft, draft.load()), label)


@edit
def answer_marked_rows(workspace: Workspace, keeps_hidden: bool, keeps_struck: bool) -> None:
    """Copy a workbook's tiles to a CSV, with or without its hidden and its crossed-out rows."""
    hidden, struck = marked_rows(workspace.game)
    left_out = [] if keeps_hidden else list(hidden)
    if not keeps_struck:
        left_out += struck
    now = Loaded(*with_marks_settled(workspace.now.draft, workspace.game, left_out))
    names = list(dict.fromkeys(names_of(left_out)))
    outcome = f"without {listed(names)}" if names else "with the hidden and crossed-out ones"
    workspace.change(now, f"Tiles copied to a CSV, {outcome}", keeps_order=True)
    # The baseline gets the same answer, or the rows that were never meant would show as a change.
    baseline = _baseline_with_marks(workspace)
    if baseline.game:
        misread = [row for rows in marked_rows(baseline.game) for row in rows if row.name in names]
        # A baseline that came of an earlier answer is made again even if no row is now left out, since that
        # answer may have left some out.
        if misread or baseline is not workspace.pinned:
            draft, _ = with_marks_settled(baseline.draft, baseline.game, misread)
            workspace.correct_baseline(draft, outcome)


def _baseline_with_marks(workspace: Workspace) -> Loaded:
    """Return the baseline or, if it came of an earlier answer about marked rows, the workbook behind it."""
    history = workspace.history
    parent = history[workspace.index.baseline].parent
    version = next((version for version in workspace.index.versions if version.number == parent), None)
    if version and not is_xlsx_or_ods(workspace.pinned.draft.deck_list):
        earlier = Loaded(history.draft(version.files))
        if earlier.game and any(marked_rows(earlier.game)):
            return earlier
    return workspace.pinned


def _read_with(workspace: Workspace, values: dict[TomlKey, object], label: str) -> None:
    """Make a version with these keys in its game file. It may lead to another question, but to no error."""
    now = Loaded(with_columns_by_header(workspace.now.draft.with_values(values)))
    if now.error and not isinstance(now.error, ReadingQuestion):
        raise now.error
    workspace.change(now, label)
