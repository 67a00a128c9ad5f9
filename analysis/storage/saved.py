"""Opening the summary.json that any command saved."""

import json
import os
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ...games.errors import InputError

FORMAT = 1  # of summary.json; a file with a higher one is refused

SavedResultT = TypeVar("SavedResultT", bound=BaseModel)

_MEND = "Name the --out folder of a run."


def read_summary(path: str | os.PathLike[str]) -> tuple[Path, dict[str, Any]]:
    """Return a summary's file and its JSON, given its folder or the file itself."""
    file = Path(path) / "summary.json" if os.path.isdir(path) else Path(path)
    try:
        saved = json.loads(file.read_bytes())
        is_newer = saved["format"] > FORMAT
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}. {_MEND}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{file} is not a summary that tilebalance saved. {_MEND}") from None
    if is_newer:
        raise InputError(f"{file} was saved by a newer tilebalance. Upgrade to open it.")
    return file, saved


def validated(model: type[SavedResultT], file: Path, saved: dict[str, Any]) -> SavedResultT:
    """Return the JSON that was `saved` in a file as this kind of result, or refuse it by what it lacks."""
    try:
        return model.model_validate(saved)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"{file} is not a whole saved run: see '{place}'. {_MEND}") from None
