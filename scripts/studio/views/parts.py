"""The parts of the page, for one tab. A tab's place, such as the tile that it has open, is in its address."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache

from ....analysis.simulation.bots import BOT_NAMES
from ....games.errors import InputError
from ....games.files.game_file import read_game_file
from ....games.files.loading import BUILTIN_FOLDER, builtin_names, load_game
from ....games.reading.deck_list import read_sheet
from ....games.reading.options import ReadingOptions
from ....games.reading.questions import ReadingQuestion
from ....games.reading.sheets.sheet import SheetRow
from ..history import PrintOptions
from ..opening import games_here
from ..place import Place
from ..playtest import PERSON
from ..prints import starting_points
from ..studio import Desk, Studio
from ..workspace import Loaded, is_workbook
from .deck import deck_view
from .figures import figures_view, versions_view
from .play import table_view
from .reading import question_view
from .render import render
from .rules import rules_view
from .suggest import suggest_view


def state_of(studio: Studio, place: Place) -> object:
    """While this stays the same, so do the parts."""
    if not (desk := studio.opened) or place.view == "start":
        return studio.revision, place, games_here()
    workspace, tasks = (
        desk.workspace,
        (task and task.state for task in (desk.search, desk.table, desk.printing)),
    )
    files = workspace.order, workspace.index.current, workspace.is_saved, bool(workspace.clash)
    return studio.revision, place, *files, desk.measuring.state, *tasks


def parts_of(studio: Studio, place: Place) -> dict[str, str]:
    """By the ids of the elements that they fill."""
    pending = studio.opened and studio.opened.open_question
    if not (desk := studio.opened) or place.view == "start":
        top = render("top.html", workspace=None, has_game=bool(desk), pending=pending)
        return {"top": top, "main": _start(), "figures": ""}
    workspace = desk.workspace
    top = render("top.html", workspace=workspace, view=place.view, note=_saving_note(desk), pending=pending)
    main = (
        _VIEWS[place.view](desk, place)
        if workspace.now.game or place.view == "versions"
        else _ask(workspace.now)
    )
    is_wide = (place.view == "play" and desk.table) or not (workspace.now.game or desk.measuring.last_good)
    return {"top": top, "main": main, "figures": "" if is_wide else _figures(studio, place)}


def _start() -> str:
    return render("start.html", here=games_here(), builtins=_builtins())


@cache
def _builtins() -> dict[str, tuple[str, str]]:
    """Each one's title, and the comment that its file begins with."""
    paths = {name: BUILTIN_FOLDER / f"{name}.toml" for name in builtin_names()}
    return {
        name: (
            read_game_file(path, name, "utf-8").title,
            path.read_text("utf-8").partition("\n")[0].lstrip("# "),
        )
        for name, path in paths.items()
    }


@cache
def _origin(builtin: str) -> str:
    return builtin and f"It began as the built-in {builtin}. {load_game(builtin).origin}"


def _saving_note(desk: Desk) -> str:
    """Where the tiles go, if that is not the file that they came from."""
    workspace, now = desk.workspace, desk.workspace.now.draft
    first = workspace.history.draft(workspace.index.versions[0].files)
    old, new = first.deck_path, now.deck_path
    if new and is_workbook(now.deck_list):
        return f"{new.name} is never rewritten. Changes to its tiles are saved as a CSV beside it."
    if new and new != old and (new != workspace.seen.deck_path or is_workbook(first.deck_list)):
        kept = f"{old.name} is never rewritten" if old else "The tiles had no list of their own"
        return (
            f"{kept}, so the tiles are saved as a CSV beside it, {new.name}. The game reads that from now on."
        )
    return ""


def _ask(now: Loaded) -> str:
    rows: list[SheetRow] = []
    deck = now.draft.deck_path
    if (
        deck
        and now.draft.deck_list
        and (isinstance(now.error, ReadingQuestion) or deck.name in str(now.error))
    ):
        with suppress(InputError, AttributeError):
            reading = ReadingOptions.parse(now.draft.content.get("reading", {}))
            rows = read_sheet(now.draft.deck_list, deck.name, reading).rows
    return question_view(now.error, rows)


def _figures(studio: Studio, place: Place) -> str:
    workspace, measuring = studio.desk.workspace, studio.desk.measuring
    number, shown = measuring.last_good or (0, None)
    return figures_view(
        shown,
        measuring.baseline,
        place,
        shown_version=number,
        is_stale=shown is not measuring.run,
        measuring=measuring,
        workspace=workspace,
        origin=_origin(workspace.index.source),
        games=studio.plan.games,
        bots=BOT_NAMES,
    )


@lru_cache(maxsize=2)
def _drawn(view: Callable[..., str], now: Loaded, place: Place, refusal: str) -> str:
    """These views take longest to draw, and do not change as games are played."""
    return view(now.game, now.notices, place, refusal)


def _play(desk: Desk, place: Place) -> str:
    if playtest := desk.table and desk.table.outcome:
        return table_view(playtest, desk.workspace, place)
    counts = desk.workspace.game.rules.players
    return render(
        "seats.html",
        task=desk.table,
        counts=counts,
        players=place.seats if place.seats in counts else counts[0],
        choices=(PERSON, *BOT_NAMES),
    )


def _suggest(desk: Desk, _: Place) -> str:
    workspace = desk.workspace
    return suggest_view(workspace.game, desk.search, desk.searched, workspace)


def _print(desk: Desk, _: Place) -> str:
    workspace = desk.workspace
    prints = workspace.index.prints
    return render(
        "print.html",
        task=desk.printing,
        printed=desk.printed,
        workspace=workspace,
        chosen=prints[-1].options if prints else PrintOptions(),
        starting_points=starting_points(workspace),
    )


_VIEWS: dict[str, Callable[[Desk, Place], str]] = {
    "tiles": lambda desk, place: _drawn(deck_view, desk.workspace.now, place, desk.measuring.refusal),
    "rules": lambda desk, place: _drawn(rules_view, desk.workspace.now, place, desk.measuring.refusal),
    "suggest": _suggest,
    "play": _play,
    "print": _print,
    "versions": lambda desk, place: versions_view(desk.workspace.index, place),
}
