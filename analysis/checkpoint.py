"""Saved progress. It knows jobs and not commands: to resume, a command just asks for its jobs again."""

import copy
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..games.errors import InputError
from ..games.game import Game
from ..kernels import ENGINE
from .folder import write_files
from .jobs import Job
from .plan import Plan
from .tally import Tally

FILE = "progress.json"
FORMAT = 1
_EVERY = 3.0  # seconds


def identity(command: str, games: Sequence[Game], **options: object) -> dict[str, object]:
    """What must be the same for one run to go on from another. Keys are named in the refusal."""
    rules = [(game.rules.to_json() | {"seconds_per_turn": 0}, game.rules_by_players) for game in games]
    decks = [[row.to_json() for row in game.deck.rows] for game in games]
    return {"command": command, "deck": decks, "rules": rules, **options}


def as_last_asked(plan: Plan, folder: Path) -> Plan:
    """The plan with the saved run's players and number of games, where it gives none of its own."""
    try:
        asked = json.loads((folder / FILE).read_bytes())["asked"]
        size = {"games": asked["games"], "precision": asked["precision"] and float(asked["precision"])}
        plan = replace(plan, players=plan.players or asked["players"])
    except (OSError, ValueError, LookupError, TypeError):  # `Checkpoint` says what is wrong, if anything
        return plan
    return replace(plan, **size) if plan.games is None and plan.precision is None else plan


class Checkpoint:
    def __init__(self, folder: Path, identity: Mapping[str, object], plan: Plan, resume: bool) -> None:
        self._path = folder / FILE
        self._asked = {"players": plan.players, "games": plan.games, "precision": plan.precision}
        self._identity = json.loads(json.dumps({**identity, "engine": ENGINE}, default=str))
        self._tallies: dict[str, list[Tally]] = {}  # by fingerprint; each holds a job's first games
        self._began = self._saved = time.monotonic()
        if resume:
            self._load()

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
        return any(tally.games for tallies in self._tallies.values() for tally in tallies)

    def has(self, job: Job) -> bool:
        """Whether all the job's games are saved."""
        return any(tally.games == job.games for tally in self._tallies.get(job.fingerprint, []))

    def tally_for(self, job: Job, afresh: bool = False) -> Tally:
        """The most of the job's first games that are saved, or none. What is added to it is saved in turn."""
        tallies = self._tallies.setdefault(job.fingerprint, [])
        usable = (tally for tally in tallies if tally.games <= job.games and not afresh)
        best = max(usable, key=lambda tally: tally.games, default=Tally())
        if best.games < job.games:
            best = copy.deepcopy(best)
            tallies.append(best)
        return best

    def save_when_due(self) -> None:
        if time.monotonic() - self._saved >= _EVERY:
            self.save()

    def save(self) -> None:
        jobs = {
            fingerprint: list({tally.games: tally.to_json() for tally in tallies if tally.games}.values())
            for fingerprint, tallies in self._tallies.items()
        }
        if self.has_games:
            saved = {"format": FORMAT, "identity": self._identity, "asked": self._asked}
            saved |= {"seconds": self.seconds, "jobs": jobs}
            write_files(self._path.parent, {FILE: json.dumps(saved, separators=(",", ":"))})
        self._saved = time.monotonic()

    def _load(self) -> None:
        afresh = "Leave out --resume to start afresh, or give another --out."
        try:
            saved = json.loads(self._path.read_bytes())
            if saved["format"] > FORMAT:
                raise InputError(f"{self._path} was saved by a newer tilebalance. Upgrade to go on with it.")
            if differences := self._differences(saved["identity"]):
                raise InputError(f"cannot resume {self._path}: it was saved with {differences}. {afresh}")
            self._began -= saved["seconds"]
            self._tallies = {
                key: list(map(Tally.from_json, tallies)) for key, tallies in saved["jobs"].items()
            }
        except InputError:
            raise
        except FileNotFoundError:
            raise InputError(f"there is no saved run to resume in {self._path.parent}. {afresh}") from None
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise InputError(f"{self._path} is damaged and cannot be resumed. {afresh}") from None

    def _differences(self, saved: Mapping[str, Any]) -> str:
        found = []
        for key, now in self._identity.items():
            then = saved.get(key)
            if then == now:
                continue
            if key == "rules":
                pairs = zip(then or [], now, strict=False)
                names = sorted(
                    {name for (old, _), (new, _) in pairs for name in new if old.get(name) != new[name]}
                )
                found.append(f"other rules ({', '.join(names) or 'by player count'})")
            else:
                found.append("another deck" if key == "deck" else f"another {key} ({then}, not {now})")
        return " and ".join(found)
