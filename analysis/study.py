"""The shape that every study has: it is planned, which checks its input, then played, which gives a result.

A command's folder here has its `study.py` and `result.py`, and its folder in reports/ words that result.
"""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from pydantic import AfterValidator

from .. import __version__
from ..games.checks.warnings import find_oddities
from ..games.errors import Notice
from ..games.game import Game
from ..games.tiles.look import Look, read_look
from .figures import tables
from .stats.estimates import Frozen
from .storage.files import Content, replace_files
from .storage.folder import Folder
from .storage.ownership import OverwriteGuard
from .storage.saved import FORMAT

if TYPE_CHECKING:  # they bring in the engine, which opening a saved result does without
    from .simulation.plan import Plan
    from .simulation.runner import Runner


class StudyResult(Frozen):
    """A result holds all that its report shows, so that a page can be built again without playing."""

    format: int = FORMAT
    version: str = __version__
    kind: str  # the command's name
    game: str
    title: str
    origin: str  # where the deck comes from, or ""
    game_bot: str = "random"  # the game file's `bot`
    left_out: list[str] = []  # rules of the real game that were not played
    # How kinds are drawn. It goes into pages, so a saved one is checked as a game file's is.
    look: Annotated[Look, AfterValidator(lambda look: read_look(look, "the saved result"))] = {}
    images: dict[str, str] = {}  # the designer's picture of each row that has one, by its absolute path
    arguments: list[str]  # GAME and its options; empty for a game that no command loads
    command: list[str]  # the words after `tilebalance` that repeat the study, or none
    seed: int
    partial: bool  # whether the study was stopped before its end
    warnings: list[Notice]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game}; see .summary>"

    def to_json(self) -> dict[str, Any]:
        """Return what the command saves as summary.json."""
        return self.model_dump(mode="json")

    @property
    def has_figures(self) -> bool:
        """Whether there is anything to report. A study that was stopped early may have nothing."""
        return True

    @property
    def has_answer(self) -> bool:
        """Whether the study answered any of what it was asked, and so may replace an earlier result."""
        return any(self.rows())

    def rows(self) -> tables.Records:
        """Yield the rows of summary.csv."""
        raise NotImplementedError

    @property
    def summary(self) -> tables.Frame:
        """The table that the command saves as summary.csv."""
        return tables.frame(self.rows())


ResultT = TypeVar("ResultT", bound=StudyResult)


class Study(Generic[ResultT]):
    """A study is what one command plays. Making one checks all the input, so that nothing is done in vain."""

    kind: str  # the command's name

    def __init__(self, game: Game, plan: "Plan") -> None:
        self.game = game
        self.plan = plan.for_game(game)
        self.notices = list(find_oddities(game))
        self.options = self.plan.options()  # the words that follow GAME's own in the command that repeats it
        self.folder: Folder | None = None  # where its `outputs` will go, if anywhere

    def play(self, runner: "Runner") -> ResultT:
        """Play all its games, or those before the runner is interrupted, and return what they show."""
        raise NotImplementedError

    def file_names(self) -> list[str]:
        """Return the names of the deck lists and game files that it may write in its folder."""
        return []

    def opened(self) -> AbstractContextManager[object]:
        """Return a context that holds open any file that it writes as it plays."""
        return nullcontext()

    def outputs(self, result: ResultT) -> dict[Path, Content]:
        """Return its own files, besides the summary and the report."""
        return {}

    def run(
        self, runner: "Runner", out: str | os.PathLike[str] | None = None, force: bool = False
    ) -> ResultT:
        """Play the study, write its own files into the folder `out`, and return its result.

        `force` allows it to replace files that tilebalance did not write. The files are written inside the
        runner's block, so that a study stopped by Ctrl-C still saves what it has.
        """
        self.folder = None if out is None else Folder(Path(out), OverwriteGuard(self.game.files, force))
        claim = self.folder.claimed(self.file_names()) if self.folder else nullcontext()
        write = self.folder.replace if self.folder else replace_files
        with runner, claim, self.opened():
            result = self.play(runner)
            write(self.outputs(result))
            return result

    def heading(self, runner: "Runner") -> dict[str, Any]:
        """Return the fields that every result has, once the runner has played this study."""
        words = [self.kind, *self.options]
        return heading(self.game, words, self.plan.seed, runner.interrupted, self.notices)


def heading(
    game: Game, words: Sequence[str], seed: int, partial: bool, notices: Sequence[Notice]
) -> dict[str, Any]:
    """Return the fields that every result has. `words` are the command's name and its options."""
    return {
        "game": game.name,
        "title": game.title or game.name,
        "origin": game.origin,
        "game_bot": game.bot,
        "left_out": list(game.left_out),
        "look": game.look,
        "images": game.deck.images,
        "arguments": list(game.arguments),
        "command": [words[0], *game.arguments, *words[1:]] if game.arguments else [],
        "seed": seed,
        "partial": partial,
        "warnings": list(dict.fromkeys(notices)),
    }
