"""This is `tilebalance replay`."""

import re
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from ...games.errors import InputError, quoted
from ..options import BotsOption, Force, GameArgument, GameOptions, Json, Seed, option
from ..terminal import console
from ..terminal.console import err, show, show_json, show_notices

if TYPE_CHECKING:
    from ...analysis.simulation.plan import Plan
    from ...games.game import Game
    from ...games.setup import Setup

MAX_PAGES = 200  # so that a slip in --number does not fill the disk


class _Selection(NamedTuple):
    """These are the games to show."""

    game: "Game"  # whose rules they follow; for recorded games it may be an earlier version
    numbers: range
    replays: Iterable[
        tuple["Setup", dict[str, Any]]
    ]  # those of a run are played one by one, as they are read


def replay(
    game: GameArgument,
    changes: GameOptions,
    number: Annotated[str, option("--number", "K|A..B", "Which game of the run, from 0, or a range.")] = "",
    players: Annotated[str | None, option("--players", "N", "By default the game's fewest.")] = None,
    seed: Seed = 1,
    bots: BotsOption = None,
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

    from ...analysis.simulation.plan import Plan
    from ...kernels.native.library import on_compiling
    from ..terminal.progress import ProgressBar

    if recorded and (number or players or bots):
        raise InputError(
            "--from plays every game in the file as it was recorded. Drop --number, --players and --bot."
        )
    if recorded:
        with on_compiling(ProgressBar().compiling):
            selection = _recorded_games(loaded, recorded, for_pages=bool(out))
    else:
        selection = _games_of_run(loaded, Plan(players, seed=seed, bots=bots), number, for_pages=bool(out))
    with on_compiling(ProgressBar().compiling):
        _show_games(selection, recorded, out, force, as_json)


def _recorded_games(game: "Game", recorded: Path, for_pages: bool) -> _Selection:
    """Check and score every game in a file. Pages also need each turn's legal moves."""
    from ...analysis.playthrough.played_under import replays_of

    version, replays = replays_of(game, recorded, legal=for_pages)
    if for_pages:
        _check_pages(len(replays), f"Split {recorded}")
    return _Selection(version, range(len(replays)), replays)


def _games_of_run(game: "Game", plan: "Plan", number: str, for_pages: bool) -> _Selection:
    """Train the bots if need be, and return the games that --number names, still to be played."""
    from ...analysis.playthrough.game_state import replay_job
    from ...analysis.simulation.plan import MAX_GAMES
    from ...analysis.simulation.runner import Runner
    from ..terminal.progress import ProgressBar

    numbers = parse_numbers(number or "0", MAX_GAMES)
    job = plan.one_job(game)
    if for_pages:
        _check_pages(len(numbers), f"Narrow --number {number}")
    with ProgressBar() as bar, Runner(progress=bar) as runner:
        ready = runner.train([job])
    replays = replay_job(ready[0], numbers, legal=for_pages)
    return _Selection(game, numbers, ((job.setup, replay) for replay in replays))


def _check_pages(pages: int, mend: str) -> None:
    """Refuse to write more than MAX_PAGES `pages`. `mend` tells the user how to ask for fewer."""
    if pages > MAX_PAGES:
        raise InputError(f"--out writes a page for each game, and at most {MAX_PAGES}. {mend}.")


def _show_games(
    selection: _Selection, recorded: Path | None, out: Path | None, force: bool, as_json: bool
) -> None:
    """Print each game and, with `out`, write its page. The later arguments are the command's."""
    from ...analysis.playthrough.played_under import kept_version
    from ...analysis.storage.folder import Folder
    from ...analysis.storage.ownership import OverwriteGuard
    from ...games.tiles.pictures import image_notices
    from ...reports.replay.page import replay_page
    from ...reports.replay.text import replay_lines

    game = selection.game
    show_notices(game.notices)
    if out:
        show_notices(image_notices(game.deck))
    inputs = (*game.files, recorded) if recorded else game.files
    folder = Folder(out or Path(), OverwriteGuard(inputs, force))
    # The studio saves each game in a file of its own, with the version that it was played under. All such
    # games have the number 0, so their pages are named after their files.
    stem = recorded.stem if out and recorded and kept_version(recorded) else "replay"
    page_names = (f"{stem}-{number}.html" for number in selection.numbers)
    with folder.claimed(page_names) if out else nullcontext():
        for setup, replay in selection.replays:
            page_name = f"{stem}-{replay['number']}.html"
            if out:
                folder.write({page_name: replay_page(game, setup, replay)})
            if as_json:
                show_json(_without_choices(replay))
            else:
                if replay["number"] > selection.numbers[0]:
                    show()
                show("\n".join(replay_lines(game, setup, replay)))
            if out:
                show(f"Page: {out / page_name}", console=err if as_json else console.out)
            elif console.out.quiet:  # nobody is reading any more
                break


def parse_numbers(text: str, games: int) -> range:
    """Read "17", or "0..199", which includes both ends. The numbers must be below `games`."""
    ends = re.fullmatch(r"\s*([0-9]{1,99})\s*(?:\.\.\s*([0-9]{1,99})\s*)?", text)
    if not ends:
        raise InputError(
            f"--number {quoted(text)}: give a game's number from 0, such as 17, or a range: 0..199."
        )
    first = int(ends[1])
    last = int(ends[2] or ends[1])
    if first > last:
        raise InputError(f"--number {text} runs backwards. Write it as {last}..{first}.")
    if last >= games:
        raise InputError(f"--number {text}: games are numbered from 0 to {games - 1}.")
    return range(first, last + 1)


def _without_choices(replay: Mapping[str, Any]) -> dict[str, Any]:
    """Return a replay without its legal moves, so that the JSON is the same with and without --out."""
    turns = [{key: turn[key] for key in turn if key not in ("choices", "claims")} for turn in replay["turns"]]
    return {**replay, "turns": turns}
