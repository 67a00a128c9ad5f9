"""Games to look at: a typical one, the shortest and an early jam."""

import numpy as np

from ..figures.model import Example, Figures
from ..figures.tally import Tally
from ..playthrough.game_state import ReplayJson, replay_job
from ..simulation.jobs import Job
from .sample import Sample


def find_examples(job: Job, tally: Tally, figures: Figures, sample: Sample) -> list[Example]:
    """Return the examples of a job whose games gave this tally and these figures.

    The typical game is the one of the `sample`, the run's first games, that is nearest to the median turns
    and tiles laid. The others come from the whole run: the tally has a list for each, which ends with the
    game's number.
    """
    distance = np.abs(sample.turns - figures.turns.p50) + np.abs(sample.tiles_laid - figures.tiles_laid.p50)
    numbers = {"typical": int(distance.argmin())}
    numbers |= {label: tally.least[label][-1] for label in ("shortest", "early jam") if label in tally.least}
    replays = replay_job(job, numbers.values(), payments=False)
    return [_example(label, replay, job.setup.tables) for label, replay in zip(numbers, replays, strict=True)]


def _example(label: str, replay: ReplayJson, table_count: int) -> Example:
    """Boil a replay down to its result and its final tables."""
    # A board may have no opening tile.
    tables = [[(start, 0, 0, 0)] for start in replay["starts"]] or [[] for _ in range(table_count)]
    last_lay = 0
    for number, turn in enumerate(replay["turns"], 1):
        # There is one table for all the seats, or one for each.
        table = tables[(turn["seat"] - 1) % len(tables)]
        for event in turn["events"]:
            if "lay" in event:
                table.append((event["lay"], event["x"], event["y"], event["rotation"]))
                last_lay = number
    result = replay["result"]
    return Example.model_validate(
        {
            "label": label,
            "number": replay["number"],
            "turns": result["turns"],
            "tiles_laid": result["tiles_laid"],
            "deadlock": result["deadlock"],
            "winners": result["winners"],
            "table": tables[0],
            "other_tables": tables[1:],
            "followers": _followers_standing(replay),
            "colours": replay["colours"],
            "last_lay": last_lay,
        }
    )


def _followers_standing(replay: ReplayJson) -> list[tuple[int, int, int, str, str]]:
    """Return the seat, x, y, kind and place of each follower that is on the table at the end."""
    seat_at: dict[tuple[int, int, str, str], int] = {}
    last_cell = (0, 0)
    for turn in replay["turns"]:
        for events_so_far, event in enumerate(turn["events"], 1):
            if "lay" in event:
                last_cell = event["x"], event["y"]
            elif "claim" in event:
                seat_at[*last_cell, event["claim"], event["at"]] = turn["seat"]
            # Followers go home from a closed network once "after" of the turn's events have happened. That
            # may be straight after the claim, so the order matters.
            returns = [network for network in turn.get("returns", ()) if network["after"] == events_so_far]
            for returned in returns:
                for part in returned["network"]:
                    seat_at.pop((part["x"], part["y"], returned["kind"], part["at"]), None)
    return [(seat, *place) for place, seat in seat_at.items()]
