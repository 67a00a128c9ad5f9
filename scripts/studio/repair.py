"""This repairs a history whose stored copies of files have been cut short, changed or lost.

A history lists a game's versions; see history.py. A version is whole if the copies of all its files are. Its
parent is the version that Undo goes to, and the baseline is the one that figures are compared with.
`index.seen` is what the game's own files held when they were last read or written, against which another
program's edits are found and merged.
"""

from ...games.editing.draft import Draft
from ...games.errors import InputError, listed, plural
from . import disk
from .history import History, folder_of


def repair(history: History, first: Draft) -> str:
    """Drop whatever rests on a damaged copy, and return a note of that, or "" if all is whole.

    `first` is the game as it is being opened, and stands in for any file that neither the disk nor a whole
    version has. Raises InputError if no game file can be recovered.
    """
    index = history.index
    folder = folder_of(history.path).name
    if history.lost_index:
        return f"The list of earlier versions in {folder} was damaged, so they begin afresh from your files."
    if not index.versions:
        return ""
    # Copies are stored by digest, so this restores any that held just what the game's own files now hold.
    history.stored(disk.on_disk(first))
    whole = {version.number: version for version in index.versions if history.has(version.files)}
    # This has the parent of each version that is lost.
    lost = {version.number: version.parent for version in index.versions if version.number not in whole}
    notes = []
    if lost:
        noun = plural("version", len(lost))
        notes.append(f"Damaged copies were found in {folder}, so {noun} {listed(lost)} had to be dropped.")
    # Without `seen`, unsaved edits could not be told from another program's, so that too means starting from
    # the disk.
    if index.current not in whole or not history.has(index.seen):
        fallback = history.draft(whole[max(whole)].files) if whole else first
        notes.append(_begin_again(history, fallback))
    index.versions = [version for version in index.versions if version.number not in lost]
    for version in index.versions:
        while version.parent in lost:  # Undo steps over a lost version, to that one's parent
            parent = lost[version.parent]
            # A parent always has a lower number than its child. Insisting on that ends any loop in a damaged
            # index.
            version.parent = parent if parent and parent < version.parent else None
    if index.baseline not in whole:
        index.baseline = index.current
        notes.append(f"The baseline is now version {index.current}.")
    prints = [printed for printed in index.prints if all(map(history.has, printed.games))]
    if prints != index.prints:
        index.prints = prints
        notes.append("The record of an earlier print was damaged, so changes cannot be printed from it.")
    history.keep()
    return " ".join(notes)


def _begin_again(history: History, fallback: Draft) -> str:
    """Make the files on the disk the current version, and return a sentence that says so.

    `fallback` stands in for any file that the disk lacks.
    """
    draft = disk.on_disk(fallback)
    if not draft.game_file:
        raise InputError(
            f"{history.path} was never saved, and its versions are damaged. "
            f"Delete {folder_of(history.path)}, and start again from its deck list or built-in game."
        )
    is_saved = disk.is_saved(draft)
    version = history.add(draft, "As found on the disk" if is_saved else "As far as it could be recovered")
    version.parent = None  # it was not made from any version, so there is nothing to undo
    history.index.current = version.number
    history.index.seen = version.files
    if is_saved:
        return "This is the game as your files have it. Look under Versions for edits that were not saved."
    return "This is the latest of the game that could be recovered. Check it before you save."
