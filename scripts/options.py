"""The options that commands share, in groups. A command takes a group as one parameter."""

import functools
import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from ..analysis.simulation.plan import Plan
    from ..games.game import Game


def option(name: str, metavar: str | None, help: str, panel: str | None = None) -> Any:
    shown = metavar or " "  # a switch would otherwise be shown as <bool>
    return typer.Option(name, metavar=shown, help=help, rich_help_panel=panel, show_default=False)


def _reading(name: str, metavar: str, help: str) -> Any:
    return option(name, metavar, help, "Reading the deck list")


GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A built-in game's name, a game file or a deck list.")
]
Players = Annotated[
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
Bots = Annotated[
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
        given = {name: value for name, value in vars(self).items() if value}
        return {name: value for name, value in given.items() if name not in ("deck", "settings")}

    def options(self) -> list[str]:
        """As they are typed."""
        given = {"deck": self.deck, "set": self.settings} | self.reading
        lists: Any = ((name, [one] if isinstance(one, str) else one or ()) for name, one in given.items())
        return [word for name, values in lists for one in values for word in (f"--{name}", one)]

    def load(self, game: str) -> "Game":
        from ..games.files.loading import load_game, parse_settings

        settings = parse_settings(self.settings or [])
        return load_game(game, deck=self.deck, settings=settings, reading=self.reading)


@dataclass(frozen=True)
class PlayOptions:
    players: Players = None
    games: Annotated[
        str | None, option("--games", "N", "5000, 100k or 1M; by default fewer for slow bots.")
    ] = None
    precision: Annotated[
        float | None, option("--precision", "0.002", "In place of --games: how near every rate must be.")
    ] = None
    seed: Seed = 1
    bots: Bots = None

    def plan(self, require: Sequence[str] | None = None) -> "Plan":
        from ..analysis.simulation.plan import Plan

        return Plan(self.players, self.games, self.precision, self.seed, self.bots, require or ())


@dataclass(frozen=True)
class SessionOptions:
    threads: Annotated[int | None, option("--threads", "N", "By default all the cores.")] = None
    scheduler: Annotated[str | None, option("--scheduler", "ADDRESS", "Play on a Dask cluster.")] = None
    out: Out = None
    force: Force = False
    resume: Annotated[bool, option("--resume", None, "Go on with the run saved in --out.")] = False
    no_report: Annotated[bool, option("--no-report", None, "Skip the HTML report.")] = False
    as_json: Json = False


def default_folder(game: "Game", command: str) -> Path:
    """Where the files go without --out."""
    slug = re.sub(r"[\W_]+", "-", game.name.lower()).strip("-")[:60]
    return Path("out", f"{slug or 'game'}-{command}")


def with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer wants it, with each group's options as parameters of its own."""
    own = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {one.name: one.annotation for one in own if is_dataclass(one.annotation)}
    parameters = [
        parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for one in own
        for parameter in (
            inspect.signature(one.annotation).parameters.values() if one.name in groups else [one]
        )
    ]

    @functools.wraps(command)
    def spread(**given: Any) -> None:
        gathered = {
            name: group(**{field.name: given.pop(field.name) for field in fields(group)})
            for name, group in groups.items()
        }
        command(**gathered, **given)

    vars(spread)["__signature__"] = inspect.Signature(parameters)
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return spread
