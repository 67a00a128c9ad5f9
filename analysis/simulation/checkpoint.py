"""Saved progress. It knows jobs and not commands: to resume, a command just asks for its jobs again."""

import copy
import json
import os
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeFloat, PositiveFloat, ValidationError

from ...games.errors import InputError
from ...games.game import Game
from ...games.rules.declarations import Rules
from ...games.rules.rule_types import parse_players
from ...kernels import BOT_VERSIONS, ENGINE
from ..figures.model import bots_label
from ..figures.tally import Tally
from ..stats.estimates import Frozen
from ..storage.folder import PROGRESS, Folder, as_partial
from .bots import parse_bots
from .engines import engine_changes
from .jobs import Job
from .plan import Plan

FORMAT = 1
_EVERY = 3.0  # seconds
_AFRESH = "Leave out --resume to start afresh, or give another --out."


class Identity:
    """What must be the same for one run to go on from another. Keys are named in the refusal."""

    def __init__(self, command: str, games: Sequence[Game], bots: Iterable[str], **options: object) -> None:
        """`bots` are the names of those whose games make the run's figures."""
        rules = [(game.rules.to_json() | {"seconds_per_turn": 0}, game.rules_by_players) for game in games]
        decks = [[row.to_json() for row in game.deck.rows] for game in games]
        parts = {"command": command, "deck": decks, "rules": rules, **options, "engine": ENGINE}
        self.parts = json.loads(json.dumps(parts, default=str))
        self._games = games
        self._bots = sorted(set(bots))

    def differences(self, saved: "_Saved") -> str:
        """Return what keeps a saved run from being resumed, to follow "saved with", or nothing."""
        if (command := saved.identity.get("command")) != self.parts["command"]:
            return f"another command ({command}, not {self.parts['command']})"
        differences = []
        for key, now in self.parts.items():
            then = saved.identity.get(key)
            if key == "rules":
                differences += _other_rules(then or [], now)
            elif key == "engine":
                differences += self._other_engine(saved)
            elif (bots_label(parse_bots(str(then))) if key == "bot" else then) != now:
                differences.append("another deck" if key == "deck" else f"another {key} ({then}, not {now})")
        changed = (bot for bot in self._bots if saved.bot_versions.get(bot, 1) != BOT_VERSIONS[bot])
        return " and ".join([*differences, *(f"another version of the {bot} bot" for bot in changed)])

    def _other_engine(self, saved: "_Saved") -> list[str]:
        """Return the engine as a difference only if it played the saved player counts differently.

        A study's own variations of a game need no refusal: a corrected one has a new fingerprint.
        """
        changes = []
        for game in self._games:
            counts = parse_players(saved.asked.players) if saved.asked.players else game.rules.players
            changes += engine_changes(saved.identity["engine"], game, counts)
        return [f"another engine ({'; '.join(dict.fromkeys(changes))})"] if changes else []


def _other_rules(then: Sequence[Any], now: Sequence[Any]) -> list[str]:
    """A rule that was added since the run was saved had its default."""
    pairs, default = list(zip(then, now, strict=False)), Rules().to_json()
    names = {
        name
        for (old, _), (new, _) in pairs
        for name in new | old
        if (default | old).get(name) != new.get(name)
    }
    differ = names or any(old != new for (_, old), (_, new) in pairs)
    return [f"other rules ({', '.join(sorted(names)) or 'by player count'})"] if differ else []


class _Asked(Frozen):
    players: str | None = None
    games: str | None = None
    precision: float | None = None


class _Saved(Frozen):
    """progress.json."""

    format: int
    identity: dict[str, Any]
    asked: _Asked = _Asked()
    bot_versions: dict[str, int] = {}  # 1 for a bot that is not named
    seconds: NonNegativeFloat
    slowdowns: dict[str, PositiveFloat] = {}
    jobs: dict[str, list[Any]] = Field(repr=False)  # tallies, by their job's fingerprint


class Checkpoint:
    """With `resume` it goes on with the folder's unfinished run if that matches, or else its finished one."""

    def __init__(self, folder: Folder, identity: Identity, plan: Plan, resume: bool) -> None:
        self.plan = plan  # with a resumed run's players and number of games, where it gives none of its own
        self._folder, self._identity = folder, identity
        whole, partial = folder.path / PROGRESS, as_partial(folder.path / PROGRESS)
        self._path = partial if folder.holds_finished_run() else whole
        self._tallies: dict[str, list[Tally]] = {}  # by fingerprint; each holds a job's first games
        self._began = self._saved = time.monotonic()
        self.spares_unfinished = False  # whether the folder has another run's progress, which is kept
        self.source = whole
        self.slowdowns: dict[str, float] = {}  # by bot: what a search under a time found its games to cost
        self._resumed_games = 0
        if resume:
            self._resume([path for path in (partial, whole) if os.path.exists(path)])
            self.spares_unfinished = self.source != partial and partial.exists()
            self._resumed_games = self._games()

    @property
    def seconds(self) -> float:
        """How long the run has lasted, before it was resumed too."""
        return time.monotonic() - self._began

    @seconds.setter
    def seconds(self, seconds: float) -> None:
        self._began = time.monotonic() - seconds

    @property
    def has_games(self) -> bool:
        """Whether there is anything to save, and so to resume."""
        return self._games() > 0

    @property
    def has_new_games(self) -> bool:
        return self._games() > self._resumed_games

    def _games(self) -> int:
        return sum(sum({tally.games for tally in tallies}) for tallies in self._tallies.values())

    def has(self, job: Job) -> bool:
        """Whether all the job's games are saved."""
        return any(tally.games == job.games for tally in self._tallies.get(job.fingerprint, []))

    def tally_for(self, job: Job, afresh: bool = False) -> Tally:
        """The most of the job's first games that are saved, or none. What is added to it is saved in turn."""
        tallies = self._tallies.setdefault(job.fingerprint, [])
        usable = (tally for tally in tallies if tally.games <= job.games and not afresh)
        best = max(usable, key=lambda tally: tally.games, default=Tally())
        if best.games and not best.could_be_of(job.setup):
            raise _damaged(self.source)
        if best.games < job.games:
            best = copy.deepcopy(best)
            tallies.append(best)
        return best

    def save_when_due(self) -> None:
        if time.monotonic() - self._saved >= _EVERY:
            self.save()

    def save(self) -> None:
        """As the progress of an unfinished run. A finished one writes `text` along with its figures."""
        if self.has_new_games:
            self._folder.replace({self._path: self.text()})
            self.spares_unfinished = False
        self._saved = time.monotonic()

    def text(self) -> str:
        jobs = {
            fingerprint: list({tally.games: tally.to_json() for tally in tallies if tally.games}.values())
            for fingerprint, tallies in self._tallies.items()
        }
        asked = {name: getattr(self.plan, name) for name in _Asked.model_fields}
        saved = {"format": FORMAT, "identity": self._identity.parts, "asked": asked}
        saved |= {"bot_versions": BOT_VERSIONS, "seconds": self.seconds, "slowdowns": self.slowdowns}
        saved |= {"jobs": jobs}
        return json.dumps(saved, separators=(",", ":"))

    def _resume(self, paths: Sequence[Path]) -> None:
        """Where both runs match, the later asks for the games, and those of both are used."""
        if not paths:
            raise InputError(f"there is no saved run to resume in {self._folder.path}. {_AFRESH}")
        refusals = []
        for path in paths:
            saved = _read(path)
            try:
                if differences := self._identity.differences(saved):
                    refusals.append(f"{path}: it was saved with {differences}")
                else:
                    self._take(path, saved)
            except (ValueError, LookupError, TypeError, AttributeError):
                raise _damaged(path) from None
        if len(refusals) == len(paths):
            raise InputError(f"cannot resume {'; nor '.join(refusals)}. {_AFRESH}")

    def _take(self, path: Path, saved: _Saved) -> None:
        if not self._tallies:
            self.source, self.seconds, plan = path, saved.seconds, self.plan
            self.slowdowns = dict(saved.slowdowns)
            size = dict(saved.asked) if plan.games is None and plan.precision is None else {}
            self.plan = replace(plan, **{**size, "players": plan.players or saved.asked.players})
        for fingerprint, tallies in saved.jobs.items():
            self._tallies.setdefault(fingerprint, []).extend(map(Tally.from_json, tallies))


def _read(path: Path) -> _Saved:
    try:
        saved: Mapping[str, Any] = json.loads(path.read_bytes())
        is_newer = saved["format"] > FORMAT
        if not is_newer:
            return _Saved.model_validate(saved)
    except (OSError, ValueError, LookupError, TypeError, RecursionError, ValidationError):
        raise _damaged(path) from None
    raise InputError(f"{path} was saved by a newer tilebalance. Upgrade to go on with it.")


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged: it is cut short, or its counts do not add up. {_AFRESH}")
