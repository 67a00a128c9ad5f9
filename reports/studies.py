"""The report of any study, from the folder here that is named for its command.

Its `text.py` has `facts`, `statements` and perhaps a `table` for the terminal, and its `page.py` has `page`.
"""

from importlib import import_module
from types import ModuleType

from ..analysis.study import StudyResult


def wording_of(found: StudyResult) -> ModuleType:
    return import_module(f".{found.kind}.text", __package__)


def page_of(found: StudyResult) -> str:
    """Only this brings in matplotlib, which is slow to import."""
    return str(import_module(f".{found.kind}.page", __package__).page(found))
