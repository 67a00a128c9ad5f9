"""What to play of a game: the options that all commands share, checked and turned into jobs."""

import hashlib
import math
import numbers
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeAlias

from ...games.errors import InputError, Notice, at
from ...games.files.loading import load_game
from ...games.game import Game
from ...games.rules.rule_types import parse_players, write_players
from ...games.setup import Setup
from ...kernels.machine import Bot
from ..figures.applicability import is_contest
from ..figures.conditions import Condition, requirements
from ..stats.estimates import rival_errors, z_score
from .bots import default_games, parse_bots, seated
from .jobs import Job

GameOrName: TypeAlias = Game | str | os.PathLike[str]
Players: TypeAlias = int | str | Iterable[int] | None
Bots: TypeAlias = str | Sequence[str] | None  # None for the game's own

MAX_GAMES = 10**12
MAX_SEED = 2**63 - 1

# A comma, underscore or space before just three digits. In "1,500k" it may be a decimal comma, and so stays.
_THOUSANDS_MARK = re.compile(r"(?<=\d)[,_ ](?=\d{3}(?![\dkm]))")
_NUMBER_OF_GAMES = re.compile(r"(?P<number>\d+(?:\.\d{1,15})?(?:e\+?\d{1,3})?)(?P<suffix>[km]?)")
_MULTIPLES = {"": 1, "k": 1000, "m": 10**6}
_AMBIGUOUS = re.compile(r"\d{1,3}\.\d{3}")  # 100.000 is a hundred in some countries, and 100k in others

_SPARE_GAMES = 20  # the intervals are a little wider than the normal approximation says
_SEED_BYTES = 6  # of a derived seed: within MAX_SEED, and enough that two hardly ever clash


def as_game(game: GameOrName) -> Game:
    """Return the game, after loading it if only its name or file is given."""
    return game if isinstance(game, Game) else load_game(game)


def as_list(texts: str | Iterable[str]) -> list[str]:
    """Return the values of a repeatable option, where Python callers may give just one."""
    return [texts] if isinstance(texts, str) else list(texts)


def parse_games(games: int | float | str, option: str = "--games") -> int:
    """Read 100000, "100,000", "100k", "1.5M" or "1e6". `option` is what a refusal names."""
    text = _THOUSANDS_MARK.sub("", str(games).strip().lower())
    parsed = _NUMBER_OF_GAMES.fullmatch(text)
    count = Decimal(parsed["number"]) * _MULTIPLES[parsed["suffix"]] if parsed else Decimal(0)
    if count > MAX_GAMES:
        raise InputError(f"{option} {games} is past the limit of {MAX_GAMES:,} games. Ask for fewer.")
    if count < 1 or count % 1 or _AMBIGUOUS.fullmatch(text):
        raise InputError(f"{option} {games}: give a whole number of games, such as 5000, 100k, 1M or 1e6.")
    return int(count)


def check_seed(seed: int) -> int:
    """Return the seed as an int, or refuse it."""
    if not isinstance(seed, numbers.Integral) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"--seed {seed!r}: give a whole number from 0 to {MAX_SEED}.")
    return int(seed)


def fresh_seed(seed: int, *purpose: object) -> int:
    """Return a seed whose games are independent of `seed`'s, and of those for every other purpose."""
    return int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()[:_SEED_BYTES])


def games_for_precision(setup: Setup, precision: float) -> int:
    """Return enough games for every rate, share and gap to be within `precision`, whatever they are.

    A margin is z * deviation / √games, so this solves for the games with each deviation at its largest. The
    number is fixed before playing: to stop once the interval looks narrow would bias the figures.
    """
    if not 1e-5 <= precision <= 0.5:
        raise InputError(f"--precision {precision}: give a share from 0.00001 to 0.5, such as 0.002.")
    # For each figure, z times the largest standard deviation of one game. That of a share is 1/2.
    worst = [z_score() / 2]
    if is_contest(setup):
        # One seat's share minus another's is from -1 to 1, so its deviation is at most 1. A gap's interval
        # allows for every pair.
        worst.append(z_score(math.comb(setup.players, 2)))
        if colours := len(setup.colours):
            # A colour is in only `players / colours` of the games, which widens its share's margin.
            deviation = math.sqrt(colours / setup.players) / 2
            worst.append(z_score(math.comb(colours, 2)) * float(rival_errors([deviation] * colours).max()))
    games = (max(worst) / precision) ** 2 + _SPARE_GAMES
    return 100 * math.ceil(games / 100)  # a round number


@dataclass(frozen=True)
class Plan:
    """A plan holds the options that all commands share, as they were given. Its methods check them."""

    players: Players = None
    games: int | str | None = None
    precision: float | None = None
    seed: int = 1
    bots: Bots = None
    require: Sequence[str] = ()
    game_bot: str = "random"  # who plays unless `bots` are given

    def for_game(self, game: Game) -> "Plan":
        """Return the plan with this game's own bot, which must exist."""
        with at(f"{game.arguments[0] if game.arguments else game.name}: bot"):
            return replace(self, game_bot=str(parse_bots(game.bot)[0]))

    @property
    def seats(self) -> tuple[Bot, ...]:
        """One bot for all the seats, or one for each."""
        return parse_bots(self.game_bot if self.bots is None else self.bots)

    def setups(self, game: Game) -> tuple[list[Setup], list[Notice]]:
        """Return the game at each player count to play, and a notice of any that cannot be played.

        A bot for each seat implies the player count.
        """
        bots = len(self.seats)
        return game.setups(bots if self.players is None and bots > 1 else self.players)

    def job(self, setup: Setup, usual_games: int | None = None) -> Job:
        """Return the games to play of one setup.

        `usual_games` is for a command whose default is below `run`'s.
        """
        bots = seated(self.seats, setup.players)
        if self.games is not None and self.precision is not None:
            raise InputError("--games and --precision both set the number of games. Give one of them.")
        if self.games is not None:
            games = parse_games(self.games)
        elif self.precision is not None:
            games = games_for_precision(setup, self.precision)
        else:
            games = min(default_games(bots), usual_games or MAX_GAMES)
        return Job(setup, bots, check_seed(self.seed), games)

    def one_job(self, game: Game) -> Job:
        """Return the job from which single games are replayed: at the given player count, or the fewest."""
        setups, _ = self.setups(game)
        if self.players is not None and len(setups) > 1:
            raise InputError(f"--players {self.players}: a replay has one player count. Give one, such as 2.")
        return self.for_game(game).job(setups[0])

    def options(self) -> list[str]:
        """Return the plan as it is typed on the command line, without what is the default."""
        bots = ",".join(map(str, self.seats))
        given = [
            ("--players", None if self.players is None else write_players(parse_players(self.players))),
            ("--games", self.games),
            ("--precision", self.precision),
            ("--seed", None if self.seed == 1 else self.seed),
            ("--bot", None if self.bots is None else bots),
            *(("--require", text) for text in as_list(self.require)),
        ]
        return [word for name, value in given if value is not None for word in (name, str(value))]

    def conditions(self, game: Game, setups: Sequence[Setup]) -> list[Condition]:
        """Return the game file's requirements and the plan's own."""
        return requirements(game, setups, as_list(self.require))
