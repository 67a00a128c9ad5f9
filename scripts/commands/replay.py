"""`tilebalance replay`."""

import re
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from ...games.errors import InputError, quoted
from ..options import Bots, Force, GameArgument, GameOptions, Json, Seed, option
from ..terminal import console
from ..terminal.console import err, show, show_json, show_notices

MAX_PAGES = 200


def replay(
    game: GameArgument,
    changes: GameOptions,
    number: Annotated[str, option("--number", "K|A..B", "Which game of the run, from 0, or a range.")] = "",
    players: Annotated[str | None, option("--players", "N", "By default the game's fewest.")] = None,
    seed: Seed = 1,
    bots: Bots = None,
    out: Annotated[
        Path | None, option("--out", "DIR", "Write replay-K.html, a page that steps through game K.")
    ] = None,
    recorded: Annotated[
        Path | None, option("--from", "FILE", "Check and score recorded games, one replay object a line.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Show one game of a run, or recorded games, move by move."""
    loaded = changes.load(game)

    from ...analysis.playthrough.game_state import replay_job
    from ...analysis.playthrough.played_under import kept_version, replays_of
    from ...analysis.simulation.plan import MAX_GAMES, Plan
    from ...analysis.simulation.runner import Runner
    from ...analysis.storage.folder import Folder
    from ...analysis.storage.ownership import OverwriteGuard
    from ...games.setup import Setup
    from ...games.tiles.pictures import image_notices
    from ...kernels.native.library import on_compiling
    from ...reports.replay.page import replay_page
    from ...reports.replay.text import replay_lines
    from ..terminal.progress import ProgressBar

    if recorded and (number or players or bots):
        raise InputError(
            "--from plays every game in the file as it was recorded. Drop --number, --players and --bot."
        )
    with on_compiling(ProgressBar().compiling):
        games: Iterable[tuple[Setup, dict[str, Any]]]
        if recorded:
            loaded, games = replays_of(loaded, recorded, legal=bool(out))
            numbers = range(len(games))
        else:
            numbers, job = (
                parse_numbers(number or "0", MAX_GAMES),
                Plan(players, seed=seed, bots=bots).one_job(loaded),
            )
            with ProgressBar() as bar, Runner(progress=bar) as runner:
                runner.train([job])
            games = ((job.setup, told) for told in replay_job(job, numbers, legal=bool(out)))
    if out and len(numbers) > MAX_PAGES:
        mend = f"Split {recorded}" if recorded else f"Narrow --number {number}"
        raise InputError(f"--out writes a page for each game, and at most {MAX_PAGES}. {mend}.")
    show_notices([*loaded.notices, *(image_notices(loaded.deck) if out else ())])
    inputs = (*loaded.files, *filter(None, [recorded]))
    # The studio saves each game in a file of its own, so all have the number 0.
    stem = recorded.stem if out and recorded and kept_version(recorded) else "replay"
    folder = Folder(out or Path(), OverwriteGuard(inputs, force))
    names = (f"{stem}-{n}.html" for n in numbers)
    with folder.claimed(names) if out else nullcontext(), on_compiling(ProgressBar().compiling):
        for setup, told in games:
            name = f"{stem}-{told['number']}.html"
            if out:
                folder.write({name: replay_page(loaded, setup, told)})
            if as_json:
                show_json(_without_choices(told))
            else:
                show("\n" * (told["number"] > numbers[0]) + "\n".join(replay_lines(loaded, setup, told)))
            if out:
                show(f"Page: {out / name}", "", *([err] if as_json else []))
            elif console.out.quiet:
                break


def parse_numbers(text: str, games: int) -> range:
    """Read "17" or "0..199", which includes both ends."""
    found = re.fullmatch(r"\s*([0-9]{1,99})\s*(?:\.\.\s*([0-9]{1,99})\s*)?", text)
    if not found:
        raise InputError(
            f"--number {quoted(text)}: give a game's number from 0, such as 17, or a range: 0..199."
        )
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise InputError(f"--number {text} runs backwards. Write it as {last}..{first}.")
    if last >= games:
        raise InputError(f"--number {text}: games are numbered from 0 to {games - 1}.")
    return range(first, last + 1)


def _without_choices(told: dict[str, Any]) -> dict[str, Any]:
    """The JSON is the same with and without --out."""
    turns = [{key: turn[key] for key in turn if key not in ("choices", "claims")} for turn in told["turns"]]
    return told | {"turns": turns}
