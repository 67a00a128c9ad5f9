"""Which files tilebalance wrote, and so may replace. Any other is the designer's.

Results are known by their text. A deck list, game file, PDF or picture of ours looks like anyone's, and may
well be edited, so it is ours only while it has the digest that its folder's manifest lists.
"""

import csv
import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...games.errors import InputError
from .older_formats import is_deck_of_saved_tuning

MANIFEST = ".written.json"

_TABLE_HEADERS = (  # patterns for how each command's summary.csv begins, and last the file of --save-games
    "players,bots,games,figure,of,value,low,high\r?\n",
    "run,label,players,figure,of,before,before_low,",
    "(tiles|proposal,bot),players,figure,of,before,before_low,",
    "design,copies,players,\\w+,\\w+_low,",
    "players,bot,(against,games,win_share,win_share_low|games,score,score_low),",
    ".*,tiles,bots,games,best_seat,.*,seat_gap_low,",
    "players,number,turns,tiles_laid,stuck_turns,ending,early,",
)
_TABLE = re.compile("|".join(_TABLE_HEADERS))
_PROGRESS = re.compile(rb'\{\s*"format": ?\d+,\s*"identity"')  # only its start, so a damaged one is known
_SUMMARY_KEYS = {"format", "version", "game", "seed", "partial", "command"}

# These keep a large file of the designer's from being read whole.
_LONGEST_BLANK = 8  # bytes
_LONGEST_HEADER = 1 << 20  # characters


@dataclass(frozen=True)
class OverwriteGuard:
    """This refuses to write over the designer's files: the game's own always, and others unless forced."""

    inputs: tuple[Path, ...] = ()  # the files that the game was read from
    force: bool = False  # `--force`

    def check(self, paths: Iterable[Path]) -> None:
        """Raise InputError if any of these files may not be written."""
        for path in filter(os.path.lexists, paths):
            if os.path.isdir(path):
                raise InputError(f"cannot write to {path}: it is a folder. Choose another place.")
            if self.is_input(path):
                raise InputError(
                    f"writing {path} would replace one of the game's own files. Choose another place."
                )
            if not (self.force or is_ours(path)):
                raise InputError(
                    f"{path} is already there, and tilebalance did not write it as it stands. "
                    "Move it, choose another place, or add --force to replace it."
                )

    def is_input(self, path: Path) -> bool:
        """Return whether the game was read from this file, under any name."""
        return os.path.exists(path) and any(map(path.samefile, filter(os.path.exists, self.inputs)))


def is_ours(path: Path) -> bool:
    """Return whether tilebalance wrote this file as it stands. A blank one counts, having nothing to lose."""
    # A file that cannot be read as one of ours is the designer's, which is the safe side.
    with suppress(OSError, ValueError, LookupError, TypeError, ImportError, csv.Error):
        return path.is_file() and (_is_blank(path) or _is_result(path) or _is_as_written(path))
    return False


def manifest_with(folder: Path, contents: Mapping[str, str | Path]) -> str:
    """Return the text of the folder's manifest, once these texts or drafts are written there."""
    digests = {
        name: _digest(content.encode() if isinstance(content, str) else content.read_bytes())
        for name, content in contents.items()
    }
    return json.dumps(_manifest(folder) | digests)


def listed_in(folder: Path) -> list[Path]:
    """Return the files there that its manifest names. They may have been edited since."""
    names = _manifest(folder)
    return [path for path in folder.iterdir() if path.name in names]


def _is_blank(path: Path) -> bool:
    """Return whether the file is empty, or holds only a few bytes of white space."""
    return path.stat().st_size < _LONGEST_BLANK and not path.read_bytes().strip()


def _is_result(path: Path) -> bool:
    """Return whether the file's own text shows it to be a table, summary, progress or page of ours."""
    match path.suffix.lower():
        case ".csv":
            with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
                return bool(_TABLE.match(file.readline(_LONGEST_HEADER)))
        case ".parquet":
            from pyarrow.parquet import read_schema

            return bool(_TABLE.match(",".join(read_schema(path).names)))
        case ".json":
            data = path.read_bytes()
            return bool(_PROGRESS.match(data)) or set(json.loads(data)) >= _SUMMARY_KEYS
        case ".html":
            return b"<footer>Made with tilebalance " in path.read_bytes()
    return False


def _is_as_written(path: Path) -> bool:
    """Return whether we wrote this file for the designer to edit, and they have not yet done so."""
    digest = _manifest(path.parent).get(path.name)
    return digest == _digest(path.read_bytes()) if digest else is_deck_of_saved_tuning(path)


def _manifest(folder: Path) -> dict[str, str]:
    """Return the digest of each file that we wrote in a folder. A missing or damaged manifest lists none."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    return {}


def _digest(data: bytes) -> str:
    """Return the hash by which a manifest knows a file's content."""
    return hashlib.sha256(data).hexdigest()
