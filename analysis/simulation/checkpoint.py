"""Saved progress. It knows jobs and not commands: to resume, a command just asks for its jobs again.

A *job* is the first N games of a seed, and its *fingerprint* is equal for jobs that differ only in N
(`jobs.py`). A *tally* holds the counts of a job's first games, with none missing. Game K is always the same,
so a saved tally can be added to.
"""

import copy
import json
import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeFloat, PositiveFloat, ValidationError

from ...games.errors import InputError
from ...games.game import Game
from ...games.rules.rule_types import parse_players
from ...kernels import BOT_VERSIONS, ENGINE
from ..figures.model import bots_label
from ..figures.tally import Tally
from ..stats.estimates import Frozen
from ..storage.folder import PROGRESS, Folder, as_partial
from ..storage.older_formats import engine_changes, has_bot_changed, with_later_rules
from .bots import parse_bots
from .jobs import Job
from .plan import Plan

FORMAT = 1
_SAVE_EVERY = 3.0  # seconds, and so the most work that a crash can lose
_AFRESH = "Leave out --resume to start afresh, or give another --out."


class Identity:
    """An identity is what must be the same for a run to resume a saved one. A refusal names its parts."""

    def __init__(self, command: str, games: Sequence[Game], bots: Iterable[str], **options: object) -> None:
        """Describe a command on these games.

        `bots` are the names of the bots whose games make its figures. `options` are any others that must not
        change, such as the seed.
        """
        # The pace of a turn changes only the minutes shown, and so may differ.
        rules = [(game.rules.to_json() | {"seconds_per_turn": 0}, game.rules_by_players) for game in games]
        decks = [[row.to_json() for row in game.deck.rows] for game in games]
        parts = {"command": command, "deck": decks, "rules": rules, **options, "engine": ENGINE}
        # Passing through JSON makes these compare equal to saved ones, whose tuples have become lists.
        self.parts = json.loads(json.dumps(parts, default=str))
        self._games = games
        self._bots = sorted(set(bots))

    def differences(self, saved: "_SavedProgress") -> str:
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
            elif key == "deck" and then != now:
                differences.append("another deck")
            # The saved bots are read again, since there are several ways to write the same ones.
            elif (bots_label(parse_bots(str(then))) if key == "bot" else then) != now:
                differences.append(f"another {key} ({then}, not {now})")
        for bot in self._bots:
            if has_bot_changed(bot, saved.bot_versions):
                differences.append(f"another version of the {bot} bot")
        return " and ".join(differences)

    def _other_engine(self, saved: "_SavedProgress") -> list[str]:
        """Return the engine as a difference only if it played the saved player counts differently.

        A study's own variations of a game need no refusal: a corrected one has a new fingerprint.
        """
        changes = []
        for game in self._games:
            counts = parse_players(saved.asked.players) if saved.asked.players else game.rules.players
            changes += engine_changes(saved.identity["engine"], game, counts)
        return [f"another engine ({'; '.join(dict.fromkeys(changes))})"] if changes else []


def _other_rules(then: Sequence[Any], now: Sequence[Any]) -> list[str]:
    """Return words for how the saved rules, `then`, differ from those `now`, or an empty list.

    Each has a pair for every game of the command: its rules as JSON, and those that it changes by player
    count. If their lengths differ, so do the decks, and that is told instead.
    """
    names = set()
    differs_by_count = False
    for (old_rules, old_by_count), (new_rules, new_by_count) in zip(then, now, strict=False):
        played = with_later_rules(old_rules)
        names |= {name for name in played | new_rules if played.get(name) != new_rules.get(name)}
        differs_by_count |= old_by_count != new_by_count
    if names:
        return [f"other rules ({', '.join(sorted(names))})"]
    return ["other rules (by player count)"] if differs_by_count else []


class _Asked(Frozen):
    """These are the options that a resumed run inherits, unless it gives its own."""

    players: str | None = None
    games: str | None = None
    precision: float | None = None


class _SavedProgress(Frozen):
    """This is what progress.json holds."""

    format: int
    identity: dict[str, Any]
    asked: _Asked = _Asked()
    bot_versions: dict[str, int] = {}  # 1 for a bot that is not named
    seconds: NonNegativeFloat
    slowdowns: dict[str, PositiveFloat] = {}
    jobs: dict[str, list[Any]] = Field(repr=False)  # tallies, by their job's fingerprint


class Checkpoint:
    """A checkpoint keeps the tallies of all a command's jobs, and saves them every few seconds.

    With `resume` it goes on with the folder's unfinished run if that matches, or else with its finished one.
    """

    def __init__(self, folder: Folder, identity: Identity, plan: Plan, resume: bool) -> None:
        self.plan = plan  # on resuming, the saved players and number of games fill in any that it lacks
        self._folder = folder
        self._identity = identity
        whole = folder.path / PROGRESS
        partial = as_partial(whole)
        # A finished run keeps its progress until this one has finished too.
        self._path = partial if folder.holds_finished_run() else whole
        self._tallies: dict[str, list[Tally]] = {}  # by fingerprint; each holds a job's first games
        self._began = time.monotonic()
        self._last_saved = self._began
        self._paused_at: float | None = None
        self.spares_unfinished = False  # whether another run's unfinished progress is still in the folder
        self.source = whole  # the file that was resumed
        self.slowdowns: dict[str, float] = {}  # by bot: how far behind `costs.py` a timed search found it
        self._resumed_games = 0
        if resume:
            self._resume([path for path in (partial, whole) if os.path.exists(path)])
            self.spares_unfinished = self.source != partial and partial.exists()
            self._resumed_games = self._games()

    @property
    def seconds(self) -> float:
        """How long the run has lasted, including the time before it was resumed."""
        return (self._paused_at or time.monotonic()) - self._began

    @seconds.setter
    def seconds(self, seconds: float) -> None:
        self._began = time.monotonic() - seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Keep the time of this block out of `seconds`, so that a resumed search is not charged for it."""
        seconds = self.seconds
        self._paused_at = time.monotonic()
        try:
            yield
        finally:
            self._paused_at = None
            self.seconds = seconds

    @property
    def has_games(self) -> bool:
        """Whether there is anything to save, and so to resume."""
        return self._games() > 0

    @property
    def has_new_games(self) -> bool:
        """Whether any game has been played since the run began or was resumed."""
        return self._games() > self._resumed_games

    def _games(self) -> int:
        """Return the sum of the sizes of the kept tallies, by which to tell whether any game is new.

        A job's tallies of equal size count once, so that the copy which `tally_for` makes adds nothing.
        """
        return sum(sum({tally.games for tally in tallies}) for tallies in self._tallies.values())

    def has(self, job: Job) -> bool:
        """Return whether all the job's games are saved."""
        return any(tally.games == job.games for tally in self._tallies.get(job.fingerprint, []))

    def tally_for(self, job: Job, afresh: bool = False) -> Tally:
        """Return the largest saved tally that the job can go on from, or an empty one to begin `afresh`.

        A tally of more games than the job asks for is of no use, since games cannot be taken out of it. The
        checkpoint keeps the returned tally, so whatever is added to it is saved.
        """
        tallies = self._tallies.setdefault(job.fingerprint, [])
        usable = (tally for tally in tallies if tally.games <= job.games and not afresh)
        best = max(usable, key=lambda tally: tally.games, default=Tally())
        if best.games and not best.could_be_of(job.setup):
            raise _damaged(self.source)
        if best.games < job.games:
            # The smaller tally stays, since a resumed command may ask for just that many games again.
            best = copy.deepcopy(best)
            tallies.append(best)
        return best

    def save_when_due(self) -> None:
        """Save, unless that was done only seconds ago."""
        if time.monotonic() - self._last_saved >= _SAVE_EVERY:
            self.save()

    def save(self) -> None:
        """Write the progress of an unfinished run. A finished one writes `text` along with its figures."""
        if self.has_new_games:
            self._folder.replace({self._path: self.text()})
            self.spares_unfinished = False
        self._last_saved = time.monotonic()

    def text(self) -> str:
        """Return the text of progress.json."""
        # Tallies of one job that have equally many games are the same, so one of each size is kept.
        jobs = {
            fingerprint: list({tally.games: tally.to_json() for tally in tallies if tally.games}.values())
            for fingerprint, tallies in self._tallies.items()
        }
        asked = {name: getattr(self.plan, name) for name in _Asked.model_fields}
        saved = {
            "format": FORMAT,
            "identity": self._identity.parts,
            "asked": asked,
            "bot_versions": BOT_VERSIONS,
            "seconds": self.seconds,
            "slowdowns": self.slowdowns,
            "jobs": jobs,
        }
        return json.dumps(saved, separators=(",", ":"))

    def _resume(self, paths: Sequence[Path]) -> None:
        """Take in each of these files whose run matches.

        `paths` are the unfinished run's and then the finished one's. The first that matches says how many
        games to play.
        """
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

    def _take(self, path: Path, saved: _SavedProgress) -> None:
        """Add a saved run's games.

        The first that is taken also gives the time spent, and any option left out.
        """
        if not self._tallies:
            self.source = path
            self.seconds = saved.seconds
            self.slowdowns = dict(saved.slowdowns)
            self.plan = replace(self.plan, players=self.plan.players or saved.asked.players)
            if self.plan.games is None and self.plan.precision is None:
                self.plan = replace(self.plan, games=saved.asked.games, precision=saved.asked.precision)
        for fingerprint, tallies in saved.jobs.items():
            self._tallies.setdefault(fingerprint, []).extend(map(Tally.from_json, tallies))


def _read(path: Path) -> _SavedProgress:
    """Read a file of progress, or refuse it as damaged or too new."""
    try:
        saved: Mapping[str, Any] = json.loads(path.read_bytes())
        is_newer = saved["format"] > FORMAT
        if not is_newer:
            return _SavedProgress.model_validate(saved)
    except (OSError, ValueError, LookupError, TypeError, RecursionError, ValidationError):
        raise _damaged(path) from None
    raise InputError(f"{path} was saved by a newer tilebalance. Upgrade to go on with it.")


def _damaged(path: Path) -> InputError:
    """Return the refusal of a file of progress that cannot be trusted."""
    return InputError(f"{path} is damaged: it is cut short, or its counts do not add up. {_AFRESH}")
