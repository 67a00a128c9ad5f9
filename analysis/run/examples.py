"""Games to look at: a typical one, the shortest and an early jam."""

from typing import Any

import numpy as np

from ..figures.model import Example, Figures
from ..figures.tally import Tally
from ..playthrough.game_state import replay_job
from ..simulation.jobs import Job
from .sample import Sample


def find_examples(job: Job, tally: Tally, figures: Figures, sample: Sample) -> list[Example]:
    """The typical game is the sample's nearest to the median length; the others come from the whole run."""
    distance = np.abs(sample.turns - figures.turns.p50) + np.abs(sample.tiles_laid - figures.tiles_laid.p50)
    numbers = {"typical": int(distance.argmin())}
    numbers |= {label: tally.least[label][-1] for label in ("shortest", "early jam") if label in tally.least}
    replays = replay_job(job, numbers.values(), payments=False)
    return [_example(label, replay) for label, replay in zip(numbers, replays, strict=True)]


def _example(label: Any, replay: dict[str, Any]) -> Example:
    tables, followers = [[(start, 0, 0, 0)] for start in replay["starts"]], {}
    for turn in replay["turns"]:
        table = tables[(turn["seat"] - 1) % len(tables)]
        for count, event in enumerate(turn["events"], 1):
            if "lay" in event:
                table.append((event["lay"], event["x"], event["y"], event["rotation"]))
            elif "claim" in event:
                followers[(*table[-1][1:3], event["claim"], event["at"])] = turn["seat"]
            for back in (back for back in turn.get("returns", ()) if back["after"] == count):
                for part in back["network"]:
                    followers.pop((part["x"], part["y"], back["kind"], part["at"]), None)
    laying = [n for n, turn in enumerate(replay["turns"], 1) if any("lay" in one for one in turn["events"])]
    facts = {key: replay["result"][key] for key in ("turns", "tiles_laid", "deadlock", "winners")}
    facts |= {key: replay[key] for key in ("number", "colours")}
    facts["followers"] = [(seat, *part) for part, seat in followers.items()]
    return Example(
        label=label, table=tables[0], other_tables=tables[1:], last_lay=max(laying, default=0), **facts
    )
