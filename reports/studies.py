"""This finds the report of any study, in the folder here that is named for its command.

Its `text.py` has `facts`, `statements` and perhaps a `table` for the terminal, and its `page.py` has `page`.
"""

from importlib import import_module
from types import ModuleType

from ..analysis.study import StudyResult


def wording_of(result: StudyResult) -> ModuleType:
    """Return the module that words this kind of result."""
    return import_module(f".{result.kind}.text", __package__)


def page_of(result: StudyResult) -> str:
    """Return a result's page. Only this brings in matplotlib, which is slow to import."""
    return str(import_module(f".{result.kind}.page", __package__).page(result))
