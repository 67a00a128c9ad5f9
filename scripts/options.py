"""These are the options that commands share.

A group is a dataclass of options, which a command takes as one parameter. Typer knows nothing of groups, so
cli.py wraps each command in `with_groups_spread`.
"""

import functools
import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer.models import OptionInfo

if TYPE_CHECKING:  # they are slow to import, which `--help` is spared
    from ..analysis.simulation.plan import Plan
    from ..games.game import Game


_LONGEST_SLUG = 60  # letters of a game's name in its folder's, since Windows limits the length of a path


def option(name: str, metavar: str | None, help: str, panel: str | None = None) -> OptionInfo:
    """Declare an option. `metavar` shows what it takes, or is None for a switch; `panel` heads its help."""
    shown = metavar or " "  # a switch would otherwise be shown as <bool>
    declared: OptionInfo = typer.Option(
        name, metavar=shown, help=help, rich_help_panel=panel, show_default=False
    )
    return declared


def _reading(name: str, metavar: str, help: str) -> OptionInfo:
    """Declare an option that says how to read the deck list."""
    return option(name, metavar, help, "Reading the deck list")


GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A built-in game's name, a game file or a deck list.")
]
PlayersOption = Annotated[
    str | None, option("--players", "2,4|2-8", "Player counts; by default all of the game's.")
]
Require = Annotated[
    list[str] | None, option("--require", "CONDITION", 'Exit 1 unless it surely holds: "seat_gap<0.05".')
]
Targets = Annotated[
    list[str] | None, option("--target", "CONDITION", 'What to reach: "early_deadlock_rate<0.05".')
]
Varied = Annotated[
    list[str] | None,
    option("--vary", "KEY=VALUES", "Values to try: hand=2..8, size=96,120 or size=100..140:10."),
]
Seed = Annotated[int, option("--seed", "N", "The same seed gives the same figures; 1 by default.")]
BotsOption = Annotated[
    str | None,
    option(
        "--bot",
        "NAME,...",
        "random, casual, greedy, trained or lookahead, or one a seat. By default the game's.",
    ),
]
Out = Annotated[Path | None, option("--out", "DIR", "Where the files go; by default a folder under out/.")]
Force = Annotated[bool, option("--force", None, "Replace files that tilebalance did not write.")]
Json = Annotated[bool, option("--json", None, "Print only JSON on standard output.")]


@dataclass(frozen=True)
class GameOptions:
    """These options change the game, or how its deck list is read."""

    deck: Annotated[str | None, option("--deck", "FILE", "Use this deck list with GAME's rules.")] = None
    settings: Annotated[
        list[str] | None, option("--set", "KEY=VALUE", "Change a rule, a parameter, count.PATTERN or size.")
    ] = None
    sheet: Annotated[str | None, _reading("--sheet", "NAME", "The workbook's sheet of tiles.")] = None
    columns: Annotated[
        list[str] | None, _reading("--columns", "count=Qty,...", "Which header or column number is which.")
    ] = None
    blank: Annotated[list[str] | None, _reading("--blank", "WORD,...", "Words that mean no route.")] = None
    same: Annotated[
        list[str] | None, _reading("--same", "WORD=EDGE,...", "Words that mean another kind or edge.")
    ] = None
    only: Annotated[str | None, _reading("--only", "COLUMN=VALUE", "The rows to keep.")] = None
    start: Annotated[str | None, _reading("--start", "NAME", "The opening tile's row.")] = None
    encoding: Annotated[str | None, _reading("--encoding", "NAME", "A text file's encoding: cp1250.")] = None

    @property
    def reading(self) -> dict[str, object]:
        """Return those options that were given and say how to read the deck list, by name."""
        return {
            name: value for name, value in vars(self).items() if value and name not in ("deck", "settings")
        }

    def options(self) -> list[str]:
        """Return these options as the words of a command line that would give them again."""
        words = []
        for name, typed in ({"deck": self.deck, "set": self.settings} | self.reading).items():
            if isinstance(typed, str):
                words += [f"--{name}", typed]
            elif isinstance(typed, list):
                for value in typed:
                    words += [f"--{name}", value]
        return words

    def load(self, game: str) -> "Game":
        """Return the game that the argument GAME names, with these options applied."""
        from ..games.files.loading import load_game, parse_settings

        settings = parse_settings(self.settings or [])
        return load_game(game, deck=self.deck, settings=settings, reading=self.reading)


@dataclass(frozen=True)
class PlayOptions:
    """These options say which games are played, and by whom."""

    players: PlayersOption = None
    games: Annotated[
        str | None, option("--games", "N", "5000, 100k or 1M; by default fewer for slow bots.")
    ] = None
    precision: Annotated[
        float | None, option("--precision", "0.002", "In place of --games: how near every rate must be.")
    ] = None
    seed: Seed = 1
    bots: BotsOption = None

    def plan(self, require: Sequence[str] | None = None) -> "Plan":
        """Return the options as a plan, with the conditions of any --require."""
        from ..analysis.simulation.plan import Plan

        return Plan(self.players, self.games, self.precision, self.seed, self.bots, require or ())


@dataclass(frozen=True)
class SessionOptions:
    """These options say where the games are played and what is written. They change no figure."""

    threads: Annotated[int | None, option("--threads", "N", "By default all the cores.")] = None
    scheduler: Annotated[str | None, option("--scheduler", "ADDRESS", "Play on a Dask cluster.")] = None
    out: Out = None
    force: Force = False
    resume: Annotated[bool, option("--resume", None, "Go on with the run saved in --out.")] = False
    no_report: Annotated[bool, option("--no-report", None, "Skip the HTML report.")] = False
    as_json: Json = False


def default_folder(game: "Game", command: str) -> Path:
    """Return the folder in which a command's files go without --out."""
    slug = re.sub(r"[\W_]+", "-", game.name.lower()).strip("-")[:_LONGEST_SLUG]
    return Path("out", f"{slug or 'game'}-{command}")


def with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command as Typer wants it, with each group's options as parameters of its own."""
    groups: dict[str, type] = {}  # by the name of the command's parameter
    parameters: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        if is_dataclass(parameter.annotation) and isinstance(parameter.annotation, type):
            groups[parameter.name] = parameter.annotation
            parameters += inspect.signature(parameter.annotation).parameters.values()
        else:
            parameters.append(parameter)
    # Only by keyword may a parameter without a default follow one that has a default.
    parameters = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]

    @functools.wraps(command)
    def spread(**arguments: object) -> None:
        """Gather each group's arguments into one object again, and call the command."""
        gathered = {}
        for name, group in groups.items():
            members = {field.name: arguments.pop(field.name) for field in fields(group)}
            gathered[name] = group(**members)
        command(**gathered, **arguments)

    # Typer finds a command's options in its signature and its annotations.
    vars(spread)["__signature__"] = inspect.Signature(parameters)
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return spread
