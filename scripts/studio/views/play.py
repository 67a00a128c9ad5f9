"""A game in progress, as one seat may see it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ....games.setup import Setup
from ....games.tiles.shapes import Cell
from ....reports.replay import text, words
from ....reports.replay.steps import Playback, Replay
from ....reports.tiles.drawing import TileArt
from ....reports.tiles.svg import polyline, use, view_box, xy
from ....reports.tiles.table import Part, TableView, cells_under
from ..place import Place
from ..playtest import Playtest
from ..workspace import Workspace
from .art import art_of
from .render import render

_TURNS_TOLD = 12
_NO_COLOUR = "#3d4654"  # for seats whose colours are secret, since any other would pass for theirs


class Target(NamedTuple):
    """A cell that the held tile could cover."""

    name: str  # as "x,y"
    outline: str
    moves: list[Replay]


class Claim(NamedTuple):
    action: Replay
    words: str
    at: str


class Offered(NamedTuple):
    """A tile of the market or of a line."""

    name: str
    seat: int | None = None  # that has picked it
    action: Replay | None = None


def table_view(playtest: Playtest, workspace: Workspace, place: Place) -> str:
    """Nothing goes into the page that `viewer` may not see, and with no viewer, nobody's secrets do."""
    setup, state, viewer = playtest.setup, playtest.state, playtest.viewer
    art, record = art_of(playtest.game), state.replay()
    seen = state.observation(viewer or 1)
    if not (viewer or state.is_over):
        seen["hands"] = seen["hands"] if setup.rules.open_hands else [None] * setup.players
        seen["colours"] = seen["colours"] if setup.rules.open_colours else None
    actions = state.legal_actions() if viewer else []
    is_secret = setup.colours and not (setup.rules.open_colours or state.is_over)
    colours = [_NO_COLOUR] * setup.players if is_secret else art.seat_colours(setup.players, seen["colours"])
    tables = _tables(art, setup, record, colours)
    own = tables[((state.seat or 1) - 1) % len(tables)]
    moves = _moves_by_design(setup, actions)
    held = next(
        (one for one in moves.values() if one[0]["lay"] == place.held), next(iter(moves.values()), [])
    )
    targets = _targets(own, held)
    there = next((target.moves for target in targets if target.name == place.cell), [])
    move = there[place.turn % len(there)] if there else None
    playback = Playback(setup, record) if state.is_over else None
    return render(
        "table.html",
        art=art,
        setup=setup,
        state=state,
        viewer=viewer,
        place=place,
        seen=seen,
        actions=actions,
        colours=colours,
        tables=tables,
        own=own,
        boxes={
            table: table.box(20 if state.is_over else 110 * art.shape.cells, least=600) for table in tables
        },
        moves=moves,
        held=held[0]["lay"] if held else "",
        targets=targets,
        move=move,
        ways=len(there),
        preview=move
        and use(art.id_of(art.rows[move["lay"]], move["rotation"]), own.outline.centre(_cell(move))),
        claims=list(_claims(own, record, actions)),
        offers=list(_offers(setup, record, seen["market"], actions)),
        story=list(_story(art, setup, record, seen["hands"]))[-_TURNS_TOLD:],
        ending=playback and [*text.ending_words(setup, record), *text.sum_words(playback)],
        scores=record["result"]["scores"] if playback else seen["earned"],
        view_box=view_box,
        playtest=playtest,
        workspace=workspace,
    )


def _cell(move: Replay) -> Cell:
    return move["x"], move["y"]


def _tables(art: TileArt, setup: Setup, record: Replay, colours: Sequence[str]) -> list[TableView]:
    tables = [TableView(art, setup.rules) for _ in record["starts"]]
    for table, start in zip(tables, record["starts"], strict=True):
        table.lay(start, 0, 0, 0)
    standing: dict[Part, int] = {}
    for turn in record["turns"]:
        seat, cell = turn["seat"], (0, 0)
        for event in turn["events"]:
            if "lay" in event:
                cell = _cell(event)
                tables[(seat - 1) % len(tables)].lay(
                    event["lay"], *cell, event["rotation"], colours[seat - 1]
                )
            elif "claim" in event:
                standing[Part(*cell, event["claim"], event["at"])] = seat
        for back in turn.get("returns", ()):
            for one in back["network"]:
                standing.pop(Part(*_cell(one), back["kind"], one["at"]), None)
    for part, seat in standing.items():
        tables[0].put_follower(part, seat, colours[seat - 1])
    return tables


def _moves_by_design(setup: Setup, actions: Sequence[Replay]) -> dict[int, list[Replay]]:
    moves: dict[int, list[Replay]] = {}
    for action in (action for action in actions if "lay" in action):
        moves.setdefault(setup.design_of[action["lay"]], []).append(action)
    return moves


def _targets(table: TableView, moves: Sequence[Replay]) -> list[Target]:
    """In reading order. Each has its moves in the order of turning clockwise."""
    covering: dict[Cell, list[Replay]] = {}
    for move in sorted(moves, key=lambda move: move["rotation"]):
        for cell in cells_under(table.art.rows[move["lay"]], *_cell(move), move["rotation"]):
            covering.setdefault(cell, []).append(move)
    return [
        Target(f"{x},{y}", f"{polyline(table.outline.around([(x, y)]))}z", covering[x, y])
        for x, y in sorted(covering, key=lambda cell: cell[::-1])
    ]


def _claims(table: TableView, record: Replay, actions: Sequence[Replay]) -> Iterator[Claim]:
    for action in (action for action in actions if "claim" in action):
        lay = next(event for event in reversed(record["turns"][-1]["events"]) if "lay" in event)
        part = Part(*_cell(lay), action["claim"], action["at"])
        said = words.claim(table.art.rows[lay["lay"]], lay["rotation"], part)
        yield Claim(action, said.replace("puts a follower on", "On", 1), xy(table.spot(part)))


def _offers(
    setup: Setup, record: Replay, market: Sequence[str], actions: Sequence[Replay]
) -> Iterator[tuple[str, list[Offered]]]:
    """The market; or what is left of the last line of a draft, and the new one. Each has its heading."""
    takes = {action.get("place", action["take"]): action for action in actions if "take" in action}
    if not setup.line:
        if setup.rules.market:
            yield "Market", [Offered(name, None, takes.get(name)) for name in market]
        return
    shown = [Offered(name) for name in record["market"]]
    picks = [(pick["seat"], pick) for pick in record["first_picks"]]
    for seat, event in (*picks, *((turn["seat"], one) for turn in record["turns"] for one in turn["events"])):
        if "show" in event:
            shown.append(Offered(event["show"]))
        elif "take" in event:
            at = len(shown) - setup.line + event["place"] - 1
            shown[at] = shown[at]._replace(seat=seat)
    newest, played = len(shown) - setup.line, len(record["turns"])
    if waiting := shown[played : len(shown) if played > newest else newest]:
        yield "Still to be laid", waiting
    if played <= newest:
        yield "The new line", [one._replace(action=takes.get(at)) for at, one in enumerate(shown[newest:], 1)]


def _story(art: TileArt, setup: Setup, record: Replay, hands: Sequence[object]) -> Iterator[str]:
    """Each turn in words. What goes into a hidden hand, or from it to the pile, is just "a tile"."""
    for number, turn in enumerate(record["turns"], 1):
        seat, said, lay = turn["seat"], list[words.Said](), dict[str, Any]()
        for event in turn["events"]:
            lay = event if "lay" in event else lay
            if "claim" in event:
                part = Part(*_cell(lay), event["claim"], event["at"])
                said.append(words.Said(words.claim(art.rows[lay["lay"]], lay["rotation"], part), seat))
            elif "show" not in event:
                is_secret = hands[seat - 1] is None and not event.keys().isdisjoint(("draw", "swap"))
                told = {key: "another" if key == "for" else "a tile" for key in event} if is_secret else event
                said.append(words.Said(words.deed(told, setup), seat))
        if not said and (number < len(record["turns"]) or record["result"]):
            said.append(words.Said("passes", seat))
        tie_breaks = [goal.name for goal in setup.goals if goal.breaks_ties]
        for paid in turn.get("payments", ()):
            if paid.get("goal") not in tie_breaks:
                said.append(words.Said(words.payment(paid, setup)))
        if said:
            yield " ".join(words.sentences(said, setup))
