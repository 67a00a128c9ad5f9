"""These models are the history's `versions.json`. Later releases must open it, so fields keep their names."""

from pydantic import BaseModel

from ...analysis.figures.catalogue import AT_A_GLANCE, HEADLINES
from ...analysis.figures.model import Figures
from ...analysis.stats.estimates import Estimate
from ...reports.print.sizes import DEFAULT_PAPER, DEFAULT_TILE


class Glance(BaseModel):
    """A glance has a version's main figures at one player count."""

    bot: str
    games: int
    is_done: bool  # whether all the planned games were played
    estimates: dict[str, Estimate]

    @classmethod
    def of(cls, figures: Figures, is_done: bool) -> "Glance":
        """Return the main figures that apply to the game, with their intervals but no histograms."""
        estimates = {}
        for name in (*HEADLINES, *AT_A_GLANCE):
            if figures.tells(name):
                estimate = getattr(figures, name)
                estimates[name] = Estimate(value=estimate.value, low=estimate.low, high=estimate.high)
        return cls(bot=figures.bot, games=figures.games, is_done=is_done, estimates=estimates)


class Files(BaseModel):
    """This names a game file and its deck list, by the digests under which their contents are stored."""

    game_file: str
    deck_list: str | None

    @property
    def digests(self) -> set[str]:
        """Return the digest of each of the files. A game file may have no deck list of its own."""
        return {self.game_file, self.deck_list} if self.deck_list else {self.game_file}


class Version(BaseModel):
    """A version is the game as one edit left it."""

    number: int
    label: str  # what was done
    parent: int | None = None  # the version that was edited to make it, to which Undo goes
    files: Files
    glances: dict[int, Glance] = {}  # by player count

    @property
    def is_measured(self) -> bool:
        """Tell whether it has the figures of a finished run."""
        return any(glance.is_done for glance in self.glances.values())


class PrintOptions(BaseModel):
    """These are the choices on the form for a prototype."""

    size: str = DEFAULT_TILE
    paper: str = DEFAULT_PAPER
    images: bool = False
    no_pictures: bool = False


class PrintedPicture(BaseModel):
    """This says which picture a row was printed with."""

    path: str  # from the game file's folder
    digest: str


class Print(BaseModel):
    """A print is a prototype that was made, from which a later print of only the changes can start."""

    number: int
    version: int
    options: PrintOptions
    # The game of the last whole print, and that of each print of changes from there to this one. Each is
    # written out in full, since its version may not be kept, and a game that it extends may change.
    games: list[Files]
    pictures: list[PrintedPicture | None]  # for each row of the last game


class Index(BaseModel):
    """The index is all that the history holds, but for the files' contents."""

    source: str = ""  # the built-in game that it is a copy of
    versions: list[Version] = []
    current: int = 1  # the number of the version that is shown
    baseline: int = 1  # and of the one that its figures are compared with
    seen: Files | None = None  # what the game's own files held when they were last read or written
    prints: list[Print] = []  # the latest comes last
