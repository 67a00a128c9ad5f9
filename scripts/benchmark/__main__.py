"""The engine's speed, as ratios measured side by side: `python -m tilebalance.scripts.benchmark`.

The two sides of a ratio are timed in turn, several times. "best" compares their fastest times, which other
work on the machine spoils least; "median" is that of the rounds' ratios.
It needs a C compiler, which CC may name.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from ...analysis.simulation.jobs import Job
from ...analysis.simulation.plan import Plan
from ...analysis.simulation.runner import Runner
from ...games.deck import Deck
from ...games.files.loading import BUILTIN_FOLDER, load_game
from ...games.game import Game
from ..options import option
from ..terminal.console import err, show

Speed = dict[str, float]  # games and tiles a second

RIVERS = "rivers-roads-rails"
POINTS = {"scoring": "points", "match_points.road": 1, "close_points.road": 1, "close_points.city": 2}

# What is shown: a label, the case above the line, the case below it, and what is counted each second.
RATIOS = [
    ("Rivers, Roads & Rails / yardstick", "rivers", "yardstick", "games"),
    ("  two threads / one", "two threads", "one thread", "games"),
    ("Knots / yardstick", "knots", "yardstick", "tiles"),
    ("Carcassonne / yardstick", "carcassonne", "yardstick", "tiles"),
    ("  with points / without", "points", "carcassonne", "tiles"),
    ("Cost of a tile: ten times the copies / plain", "rivers", "copies", "tiles"),
    ("  ten times the designs / ten times the copies", "copies", "designs", "tiles"),
    ("  a wide table, ten times the copies / plain", "hands", "wide", "tiles"),
    ("greedy / random: Rivers, Roads & Rails", "greedy rivers", "rivers", "games"),
    ("  Knots", "greedy knots", "knots", "games"),
    ("  Carcassonne with points", "greedy points", "points", "games"),
]


def _job(game: Game, players: int, games: int, bots: str = "random") -> Job:
    return Plan(games=games, bots=bots).job(game.setup(players))


def _cases() -> dict[str, Job]:
    rivers, knots = load_game(RIVERS), load_game("knots")
    points = load_game("carcassonne", settings=POINTS)
    hands = load_game("carcassonne", settings={"players": 4, "hand": 5, "draw": "refill"})
    # Points that do not score make new designs of the same tiles, so both large decks play alike.
    variants = [replace(row, name=f"{row.name} {n}", points=n) for n in range(10) for row in rivers.deck.rows]
    return {
        "rivers": _job(rivers, 4, 100_000),
        "one thread": _job(rivers, 4, 300_000),
        "two threads": _job(rivers, 4, 300_000),
        "knots": _job(knots, 4, 150_000),
        "carcassonne": _job(load_game("carcassonne"), 1, 80_000),
        "points": _job(points, 1, 60_000),
        "copies": _job(rivers.with_settings({"size": 10 * rivers.deck.tiles}), 4, 15_000),
        "designs": _job(rivers.with_deck(Deck(tuple(variants))), 4, 8_000),
        "hands": _job(hands, 4, 80_000),
        "wide": _job(hands.with_settings({"size": 10 * hands.deck.tiles}), 4, 8_000),
        "greedy rivers": _job(rivers, 4, 25_000, "greedy"),
        "greedy knots": _job(knots, 4, 25_000, "greedy"),
        "greedy points": _job(points, 1, 8_000, "greedy"),
        "lookahead rivers": _job(rivers, 2, 4, "lookahead"),
        "lookahead knots": _job(knots, 2, 4, "lookahead"),
    }


def _speed(job: Job, threads: int) -> Speed:
    """Games and tiles a second by the clock, from the job to its figures."""
    with Runner(threads) as runner:
        start = time.perf_counter()
        (figures,) = runner.measure([job])
        seconds = time.perf_counter() - start
    assert figures
    return {"games": job.games / seconds, "tiles": job.games * figures.tiles_laid.value / seconds}


def _build_yardstick(folder: Path) -> Path:
    compiler = shutil.which(os.environ.get("CC", "cc"))
    if not compiler:
        show(
            "The benchmark needs a C compiler for its yardstick. Install gcc or clang, or set CC.", "red", err
        )
        raise typer.Exit(2)
    source, program = Path(__file__).with_name("yardstick.c"), folder / "yardstick"
    subprocess.run([compiler, "-O3", "-march=native", "-o", program, source], check=True)
    return program


def _yardstick_speed(program: Path) -> Speed:
    found = json.loads(subprocess.check_output([program, BUILTIN_FOLDER / f"{RIVERS}.csv", "4", "100000"]))
    return {"games": found["games_per_second"], "tiles": found["tiles_per_second"]}


def _show_ratios(yardstick: Path, rounds: int) -> None:
    timers: dict[str, Callable[[], Speed]] = {"yardstick": partial(_yardstick_speed, yardstick)}
    for name, job in _cases().items():
        _speed(replace(job, games=1), 1)  # compile and pack
        timers[name] = partial(_speed, job, 2 if name == "two threads" else 1)
    show(f"{'':<48}{'best':>6}{'median':>8}")
    for label, above, below, unit in RATIOS:
        pairs = [(timers[above]()[unit], timers[below]()[unit]) for _ in range(rounds)]
        best = max(top for top, _ in pairs) / max(bottom for _, bottom in pairs)
        show(f"{label:<48}{best:6.2f}{median(top / bottom for top, bottom in pairs):8.2f}  by {unit}")
    for name in ("yardstick", "rivers", "lookahead rivers", "lookahead knots"):
        speeds = [timers[name]()["games"] for _ in range(3)]
        show(f"{'Games a second: ' + name:<46}{max(speeds):8,.0f}{median(speeds):8,.0f}")


def _whole_command(folder: Path, *arguments: str) -> str:
    """The time and memory of a `run`, with `folder` as its engine cache."""
    command = [sys.executable, "-m", "tilebalance", "run", *arguments, "--out", str(folder / "out")]
    environment, start = os.environ | {"NUMBA_CACHE_DIR": str(folder)}, time.perf_counter()
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as child:
        assert child.stderr
        errors, memory = child.stderr.read(), ""
        if sys.platform == "linux":
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode, memory = os.waitstatus_to_exitcode(status), f"{usage.ru_maxrss / 1024:6.0f} MB"
    if child.returncode:
        raise RuntimeError(errors.decode())
    return f"{time.perf_counter() - start:6.1f} s {memory}"


def _show_commands(folder: Path) -> None:
    four, bare = [RIVERS, "--players", "4"], ["--no-report", "--games"]
    for label, arguments in {
        "First run, of one game (compiles)": [*four, *bare, "1"],
        "A later run, of one game of another deck": ["knots", "--players", "4", *bare, "1"],
        "100,000 games": [*four, *bare, "100k"],
        "5,000,000 games": [*four, *bare, "5M"],
        "A million at each of 8 counts, with the report": [RIVERS, "--games", "1M"],
    }.items():
        show(f"{label:<50}{_whole_command(folder, *arguments)}")


def _show_scheduler_cost(address: str, chunks: int = 1000) -> None:
    """Chunks of one game take no time to play, so their pace is the limit that scheduling sets."""
    from ...analysis.simulation.cluster import Cluster

    cluster, job = Cluster(address), _job(load_game(RIVERS), 4, chunks)
    for count in (4 * cluster.count(), chunks):  # the first lot warms the workers up
        start = time.perf_counter()
        for future in [cluster.submit(job, first, 1, False) for first in range(count)]:
            future.result()
    cost = (time.perf_counter() - start) / chunks
    cluster.close()
    show(
        f"A chunk costs {1000 * cost:.1f} ms, so a run keeps {cluster.chunk_seconds / cost:.0f} threads busy."
    )


def benchmark(
    rounds: Annotated[int, option("--rounds", "N", "How often to time each case; 9 by default.")] = 9,
    commands: Annotated[bool, option("--commands", None, "Time whole commands instead.")] = False,
    scheduler: Annotated[str | None, option("--scheduler", "ADDRESS", "Time a cluster instead.")] = None,
) -> None:
    """Measure the engine against a C program that plays one rule set."""
    with tempfile.TemporaryDirectory() as folder:
        if scheduler:
            _show_scheduler_cost(scheduler)
        elif commands:
            _show_commands(Path(folder))
        else:
            _show_ratios(_build_yardstick(Path(folder)), max(rounds, 1))


if __name__ == "__main__":
    typer.run(benchmark)
