"""This draws the parts of the page for one tab, by its place, such as the tile that it has open.

A tab's place is the keys in its address; see place.py. The desk is the open game with the work on it. The
parts are the top bar, the main view and the panel of figures.
"""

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
from ....games.reading.sheet import SheetRow
from ..disk import is_xlsx_or_ods
from ..history_index import PrintOptions
from ..loaded import Loaded
from ..opening import games_here
from ..place import TabPlace
from ..playtest import PERSON
from ..prints import starting_points
from ..studio import Desk, Studio
from .deck import deck_view
from .figures import figures_view, versions_view
from .play import table_view
from .reading import question_view
from .render import render
from .rules import rules_view
from .suggest import suggest_view


def state_of(studio: Studio, place: TabPlace) -> object:
    """Return a value that stays the same for as long as the parts do, so that they need not be drawn."""
    desk = studio.opened
    if not desk or place.view == "start":
        return studio.revision, place, games_here()
    workspace = desk.workspace
    files = workspace.order, workspace.index.current, workspace.is_saved, bool(workspace.clash)
    figures = desk.measuring.state if _shows_figures(desk, place) else None
    tasks = [task.state if task else None for task in (desk.search, desk.table, desk.hinting, desk.printing)]
    return studio.revision, place, files, figures, tasks


def parts_of(studio: Studio, place: TabPlace) -> dict[str, str]:
    """Return the HTML of each part, by the id of the element that it fills."""
    desk = studio.opened
    pending = desk.open_question if desk else None
    if not desk or place.view == "start":
        top = render("top.html", workspace=None, has_game=bool(desk), pending=pending)
        return {"top": top, "main": _start(), "figures": ""}
    workspace = desk.workspace
    top = render("top.html", workspace=workspace, view=place.view, note=_saving_note(desk), pending=pending)
    # The versions show even for a game that cannot be read, since they are the way back to one that can.
    if workspace.now.game or place.view == "versions":
        main = _VIEWS[place.view](desk, place)
    else:
        main = _reading_question(workspace.now)
    figures = _figures(studio, place) if _shows_figures(desk, place) else ""
    return {"top": top, "main": main, "figures": figures}


def _shows_figures(desk: Desk, place: TabPlace) -> bool:
    """Return whether there are figures to show, and room for them. A game in Play takes the whole width."""
    if place.view == "play" and desk.table:
        return False
    return bool(desk.workspace.now.game or desk.measuring.last_good)


def _start() -> str:
    """Return the view in which a game is chosen."""
    return render("start.html", here=games_here(), builtins=_builtins())


@cache
def _builtins() -> dict[str, tuple[str, str]]:
    """Return each built-in game's title, and the comment that its file begins with."""
    builtins = {}
    for name in builtin_names():
        path = BUILTIN_FOLDER / f"{name}.toml"
        first_line = path.read_text("utf-8").partition("\n")[0]
        builtins[name] = read_game_file(path, name, "utf-8").title, first_line.lstrip("# ")
    return builtins


@cache
def _origin(builtin: str) -> str:
    """Return where a copy of this built-in game comes from, or nothing for a game that is no copy."""
    return f"It began as the built-in {builtin}. {load_game(builtin).origin}" if builtin else ""


def _saving_note(desk: Desk) -> str:
    """Return a note of where the tiles are saved, if that is not the file that they came from."""
    workspace = desk.workspace
    first = workspace.history.draft(workspace.index.versions[0].files)
    now = workspace.now.draft
    old_list = first.deck_path
    new_list = now.deck_path
    if not new_list:
        return ""
    if is_xlsx_or_ods(now.deck_list):
        return f"{new_list.name} is never rewritten. Changes to its tiles are saved as a CSV beside it."
    # The note shows until the new list is saved, or for good if the game began as a workbook.
    is_unsaved = new_list != workspace.known_files.deck_path
    if new_list != old_list and (is_unsaved or is_xlsx_or_ods(first.deck_list)):
        reason = f"{old_list.name} is never rewritten" if old_list else "The tiles had no list of their own"
        return (
            f"{reason}, so the tiles are saved as a CSV beside it, {new_list.name}. "
            "The game reads that from now on."
        )
    return ""


def _reading_question(now: Loaded) -> str:
    """Return the view of a game that cannot be read, with its list's rows if the trouble lies there."""
    rows: list[SheetRow] = []
    deck = now.draft.deck_path
    if deck and now.draft.deck_list:
        is_about_list = isinstance(now.error, ReadingQuestion) or deck.name in str(now.error)
        if is_about_list:
            with suppress(InputError, AttributeError):  # `reading` may be anything in a broken game file
                reading = ReadingOptions.parse(now.draft.content.get("reading", {}))
                rows = read_sheet(now.draft.deck_list, deck.name, reading).rows
    return question_view(now.error, rows)


def _figures(studio: Studio, place: TabPlace) -> str:
    """Return the panel of figures."""
    desk = studio.desk
    origin = _origin(desk.workspace.index.source)
    return figures_view(desk.measuring, desk.workspace, place, origin, studio.plan)


@lru_cache(maxsize=2)  # the tiles and the rules
def _drawn(view: Callable[..., str], now: Loaded, place: TabPlace, refusal: str) -> str:
    """Return the view of the tiles or of the rules, from a cache.

    Those take longest to draw, and do not change as games are played. `now` is compared by identity, and each
    edit makes a new one.
    """
    return view(now.game, now.notices, place, refusal)


def _play(desk: Desk, place: TabPlace) -> str:
    """Return the game in Play or, until one has been dealt, the choice of seats."""
    if desk.dealt:
        return table_view(desk.dealt, desk.workspace, place)
    counts = desk.workspace.game.rules.players
    return render(
        "seats.html",
        task=desk.table,
        counts=counts,
        players=place.seats if place.seats in counts else counts[0],
        choices=(PERSON, *BOT_NAMES),
    )


def _suggest(desk: Desk, _: TabPlace) -> str:
    """Return the view of the search for changes."""
    workspace = desk.workspace
    return suggest_view(workspace.game, desk.search, desk.searched, workspace)


def _print(desk: Desk, _: TabPlace) -> str:
    """Return the form for a prototype, filled in as for the last one."""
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


_VIEWS: dict[str, Callable[[Desk, TabPlace], str]] = {
    "tiles": lambda desk, place: _drawn(deck_view, desk.workspace.now, place, desk.measuring.refusal),
    "rules": lambda desk, place: _drawn(rules_view, desk.workspace.now, place, desk.measuring.refusal),
    "suggest": _suggest,
    "play": _play,
    "print": _print,
    "versions": lambda desk, place: versions_view(desk.workspace.index, place),
}
