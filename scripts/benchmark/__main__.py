"""This measures the engine's speed, as ratios timed side by side: `python -m tilebalance.scripts.benchmark`.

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
from itertools import count, islice, product
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from ...analysis.simulation.jobs import Job, play_chunk
from ...analysis.simulation.plan import Plan
from ...analysis.simulation.runner import Runner
from ...games.files.loading import BUILTIN_FOLDER, builtin_names, load_game
from ...games.files.writing import deck_bytes
from ...games.game import Game
from ...games.rules.declarations import Rules
from ...games.tiles.deck import Deck, Row, written_face
from ...games.tiles.shapes import HEX, SQUARE, Shape
from ..exit_codes import BAD_INPUT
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
    ("  in full, two players / yardstick", "carcassonne-full", "yardstick", "tiles"),
    ("Kingdomino / yardstick", "kingdomino", "yardstick", "tiles"),
    ("Cost of a tile: a hexagon / a square", "squares", "hexagons", "tiles"),
    ("  ten times the copies / plain", "rivers", "copies", "tiles"),
    ("  ten times the designs / ten times the copies", "copies", "designs", "tiles"),
    ("  a wide table, ten times the copies / plain", "hands", "wide", "tiles"),
    *((f"greedy / random: {name}", f"greedy {name}", f"random {name}", "games") for name in builtin_names()),
    *(
        (f"trained / greedy: {name}", f"trained {name}", f"greedy {name}", "games")
        for name in builtin_names()
    ),
]


def _job(game: Game, players: int, games: int, bots: str = "random") -> Job:
    """Return a job of this number of `games`, with `bots` in the seats."""
    return Plan(games=games, bots=bots).job(game.setup(players))


def _with_designs(deck: Deck, designs: int, copies: int | None = 1) -> Deck:
    """Return a deck with this number of `designs`, each with these `copies`, or its row's own for None.

    The deck's rows are repeated with different points. Those do not score, but make each a design of its own.
    """
    rows = (
        replace(row, name=f"{row.name} {n}", points=n, count=copies or row.count)
        for n in count()
        for row in deck.rows
    )
    return Deck(tuple(islice(rows, designs)))


def _two_colours(shape: Shape) -> Game:
    """Return a game of drawing a tile and laying it: 72 tiles, among all the designs that two kinds make."""
    faces = (written_face(shape, edges)[0] for edges in product("ab", repeat=shape.sides))
    deck = Deck(tuple(Row(str(number), 1, face) for number, face in enumerate(faces)))
    designs = Deck(tuple(design.rows[0] for design in deck.designs(shape.sides)))
    rules = Rules(players=(1,), hand=0, draw="before", stuck="discard", ending="all-laid")
    return Game(shape.name, designs, rules).with_settings({"size": 72})


def _cases() -> dict[str, Job]:
    """Return the jobs to time, by the names in RATIOS. Each has games enough for a steady timing."""
    rivers = load_game(RIVERS)
    knots = load_game("knots")
    points = load_game("carcassonne", settings=POINTS)
    hands = load_game("carcassonne", settings={"players": 4, "hand": 5, "draw": "refill"})
    return {  # each job has its game, its players and its number of games
        "rivers": _job(rivers, 4, 100_000),
        "one thread": _job(rivers, 4, 300_000),
        "two threads": _job(rivers, 4, 300_000),
        "knots": _job(knots, 4, 150_000),
        "carcassonne": _job(load_game("carcassonne"), 1, 80_000),
        "points": _job(points, 1, 60_000),
        "copies": _job(rivers.with_settings({"size": 10 * rivers.deck.tiles}), 4, 15_000),
        "designs": _job(
            rivers.with_deck(_with_designs(rivers.deck, 10 * len(rivers.deck.rows), None)), 4, 8_000
        ),
        "hands": _job(hands, 4, 80_000),
        "wide": _job(hands.with_settings({"size": 10 * hands.deck.tiles}), 4, 8_000),
        "carcassonne-full": _job(load_game("carcassonne-full"), 2, 30_000),
        "kingdomino": _job(load_game("kingdomino"), 4, 30_000),
        "squares": _job(_two_colours(SQUARE), 1, 60_000),
        "hexagons": _job(_two_colours(HEX), 1, 60_000),
        **{
            f"{bot} {game.name}": _job(game, min(max(game.rules.players), 4), games, bot)
            for game in map(load_game, builtin_names())
            for bot, games in (("random", 30_000), ("greedy", 6000), ("trained", 2000))
        },
        "lookahead rivers": _job(rivers, 2, 30, "lookahead"),
        "lookahead knots": _job(knots, 2, 10, "lookahead"),
    }


def _speed(job: Job, threads: int) -> Speed:
    """Return a job's games and tiles a second by the clock, from the job to its figures."""
    with Runner(threads) as runner:
        runner.measure([replace(job, games=1)])  # compile, pack and train
        start = time.perf_counter()
        (figures,) = runner.measure([job])
        seconds = time.perf_counter() - start
    assert figures
    return {"games": job.games / seconds, "tiles": job.games * figures.tiles_laid.value / seconds}


def _build_yardstick(folder: Path) -> Path:
    """Compile the C program into this folder, and return its path."""
    compiler = shutil.which(os.environ.get("CC", "cc"))
    if not compiler:
        show(
            "The benchmark needs a C compiler for its yardstick. Install gcc or clang, or set CC.", "red", err
        )
        raise typer.Exit(BAD_INPUT)
    source = Path(__file__).with_name("yardstick.c")
    program = folder / "yardstick"
    subprocess.run([compiler, "-O3", "-march=native", "-o", program, source], check=True)
    return program


def _yardstick_speed(program: Path) -> Speed:
    """Run the C program on four players' games, and return its own measure of its speed."""
    timing = json.loads(subprocess.check_output([program, BUILTIN_FOLDER / f"{RIVERS}.csv", "4", "100000"]))
    return {"games": timing["games_per_second"], "tiles": timing["tiles_per_second"]}


def _show_ratios(yardstick: Path, rounds: int, only: str) -> None:
    """Print each ratio that has `only` in its label, timing its two cases in turn for several `rounds`."""
    timers: dict[str, Callable[[], Speed]] = {"yardstick": partial(_yardstick_speed, yardstick)}
    for name, job in _cases().items():
        timers[name] = partial(_speed, job, 2 if name == "two threads" else 1)
    show(f"{'':<48}{'best':>6}{'median':>8}")
    for label, above, below, unit in RATIOS:
        if only.lower() not in label.lower():
            continue
        pairs = [(timers[above]()[unit], timers[below]()[unit]) for _ in range(rounds)]
        best = max(top for top, _ in pairs) / max(bottom for _, bottom in pairs)
        show(f"{label:<48}{best:6.2f}{median(top / bottom for top, bottom in pairs):8.2f}  by {unit}")
    if only:
        return
    for name in ("yardstick", "rivers", "lookahead rivers", "lookahead knots"):
        speeds = [timers[name]()["games"] for _ in range(3)]
        show(f"{'Games a second: ' + name:<46}{max(speeds):8,.0f}{median(speeds):8,.0f}")


def _whole_command(folder: Path, command: str, *arguments: str) -> str:
    """Run a command with `folder` as its engine cache, and return its time and, on Linux, its memory."""
    line = [sys.executable, "-m", "tilebalance", command, *arguments, "--out", str(folder / "out")]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder)}
    start = time.perf_counter()
    with subprocess.Popen(line, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
        assert child.stderr
        errors = child.stderr.read()
        memory = ""
        if sys.platform == "linux":
            # Only `wait4` gives this child's own peak memory, which Linux counts in kilobytes.
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            memory = f"{usage.ru_maxrss / 1024:6.0f} MB"
    if child.returncode:
        raise RuntimeError(errors.decode())
    return f"{time.perf_counter() - start:6.1f} s {memory}"


def _show_commands(folder: Path) -> None:
    """Print the time and memory of whole commands, beginning with an empty cache in `folder`."""
    four_players = [RIVERS, "--players", "4"]
    games_only = ["--bot", "random", "--no-report", "--games"]
    for label, arguments in {
        "First run, of 100 games (compiles)": [RIVERS, "--players", "2", *games_only, "100"],
        "The same again": [RIVERS, "--players", "2", *games_only, "100"],
        "First run of the game with the largest engine": ["kingdomino", "--players", "2", *games_only, "100"],
        "100,000 games": [*four_players, *games_only, "100k"],
        "5,000,000 games": [*four_players, *games_only, "5M"],
        "A million at each of 8 counts, with the report": [RIVERS, "--games", "1M"],
    }.items():
        show(f"{label:<50}{_whole_command(folder, 'run', *arguments)}")
    rivers = load_game(RIVERS)
    for designs in (250, 1000):
        (folder / "deck.csv").write_bytes(deck_bytes(_with_designs(rivers.deck, designs)))
        arguments = [RIVERS, "--deck", str(folder / "deck.csv"), "--players", "2", *games_only, "2"]
        _whole_command(folder, "run", *arguments)  # compile
        label = f"sensitivity of {designs:,} designs, with 2 games each"
        show(f"{label:<50}{_whole_command(folder, 'sensitivity', *arguments)}")


def _show_scheduler_cost(address: str, chunks: int = 1000) -> None:
    """Print what a cluster's scheduling costs, from chunks of one game, which take no time to play."""
    from ...analysis.simulation.cluster import Cluster

    cluster = Cluster(address)
    job = _job(load_game(RIVERS), 4, chunks)
    for lot in (4 * cluster.count(), chunks):  # the first lot warms the workers up
        start = time.perf_counter()
        for future in [cluster.submit(play_chunk, job, first, 1, False) for first in range(lot)]:
            future.result()
    # The scheduler can hand out chunk_seconds / cost chunks while one is played, and so feed that many
    # threads.
    cost = (time.perf_counter() - start) / chunks
    cluster.close()
    show(
        f"A chunk costs {1000 * cost:.1f} ms, so a run keeps {cluster.chunk_seconds / cost:.0f} threads busy."
    )


def benchmark(
    rounds: Annotated[int, option("--rounds", "N", "How often to time each case; 9 by default.")] = 9,
    only: Annotated[str, option("--only", "TEXT", "Just the ratios with this in their label.")] = "",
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
            _show_ratios(_build_yardstick(Path(folder)), max(rounds, 1), only)


if __name__ == "__main__":
    typer.run(benchmark)
