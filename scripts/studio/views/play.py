"""This view shows a game in progress, as one seat may see it.

That seat is the viewer, and there is none while the screen is handed from one person to another. `record` is
the game so far, as `replay --json` prints it, and `place` is the keys in the tab's address, which say what
tile is held over which cell. A design is all the rows that are one tile once turned. Seats count from 1.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ....analysis.simulation.bots import BOT_NAMES
from ....games.setup import Setup
from ....games.tiles.shapes import Cell
from ....reports.replay import text, words
from ....reports.replay.steps import Playback, Replay
from ....reports.tiles.drawing import TileArt
from ....reports.tiles.svg import polyline, use, view_box, xy
from ....reports.tiles.table import TablePart, TableView, cells_under
from ..place import TabPlace
from ..playtest import PlayerAction, Playtest
from ..workspace import Workspace
from .art import art_of
from .offers import offers
from .render import render
from .story import story

_TURNS_TOLD = 12  # about as many as fit beside the table
_NO_COLOUR = "#3d4654"  # for seats whose colours are secret, since any other would pass for theirs


class TargetCell(NamedTuple):
    """A target is a cell that the held tile could cover."""

    name: str  # as "x,y"
    outline: str
    moves: list[PlayerAction]


class Claim(NamedTuple):
    """A claim is one place on the tile just laid where a follower may go."""

    action: PlayerAction
    words: str
    at: str  # as "x,y" in the drawing


def table_view(playtest: Playtest, workspace: Workspace, place: TabPlace) -> str:
    """Return the table, the seats and the viewer's choices. Nothing that is hidden from them goes into it."""
    setup = playtest.setup
    state = playtest.state
    art = art_of(playtest.game)
    record = state.replay()
    observation = _observation(playtest)
    actions = state.legal_actions() if playtest.viewer else []
    if setup.colours and not (setup.rules.open_colours or state.is_over):
        colours = [_NO_COLOUR] * setup.players
    else:
        colours = art.seat_colours(setup.players, observation["colours"])
    tables = _tables(art, setup, record, colours)
    # There is one table or one for each seat. Once the game is over, it is nobody's turn, and the first is
    # used.
    own_table = tables[((state.seat or 1) - 1) % len(tables)]

    claims = list(_claims(own_table, record, actions))
    hinted = playtest.hint.task.outcome if playtest.hint else None
    moves = _moves_by_design(setup, actions)
    # A hinted move is shown on the table, until the player picks a tile or a cell themselves.
    if hinted and "lay" in hinted and not (place.held or place.cell):
        place = _place_showing(hinted, own_table, moves[setup.design_of[hinted["lay"]]], place)
    held_moves = _held_moves(moves, place.held)
    targets = _targets(own_table, held_moves)
    moves_at_cell = next((target.moves for target in targets if target.name == place.cell), [])
    move = moves_at_cell[place.turn % len(moves_at_cell)] if moves_at_cell else None

    ending = None
    scores = observation["earned"]
    if state.is_over:
        ending = [*text.ending_words(setup, record), *text.sum_words(Playback(setup, record))]
        scores = record["result"]["scores"]
    return render(
        "table.html",
        playtest=playtest,
        workspace=workspace,
        place=place,
        art=art,
        setup=setup,
        state=state,
        viewer=playtest.viewer,
        observation=observation,
        actions=actions,
        colours=colours,
        tables=tables,
        own_table=own_table,
        boxes={table: table.box_for_play(state.is_over) for table in tables},
        view_box=view_box,
        moves=moves,
        held=held_moves[0]["lay"] if held_moves else "",
        targets=targets,
        move=move,
        ways=len(moves_at_cell),
        preview=_preview(own_table, move) if move else "",
        claims=claims,
        offers=list(offers(setup, record, observation["market"], actions)),
        bots=BOT_NAMES,
        hinted=hinted,
        hint_words=_hint_words(hinted, state.choice, claims) if hinted else "",
        story=list(story(art, setup, record, observation["hands"]))[-_TURNS_TOLD:],
        ending=ending,
        scores=scores,
    )


def _observation(playtest: Playtest) -> dict[str, Any]:
    """Return what the viewer may see or, while the screen is handed over, what everybody may."""
    # With no viewer this takes the first seat's view, and then removes that seat's secrets.
    observation = playtest.state.observation(playtest.viewer or 1)
    if not (playtest.viewer or playtest.state.is_over):
        if not playtest.setup.rules.open_hands:
            observation["hands"] = [None] * playtest.setup.players
        if not playtest.setup.rules.open_colours:
            observation["colours"] = None
    return observation


def _cell(event: PlayerAction) -> Cell:
    """Return the cell of a move, or of a part of a network."""
    return event["x"], event["y"]


def _tables(art: TileArt, setup: Setup, record: Replay, colours: Sequence[str]) -> list[TableView]:
    """Return each table with the tiles that have been laid, and the followers that still stand there."""
    tables = [TableView(art, setup.rules) for _ in record["starts"]]
    for table, start in zip(tables, record["starts"], strict=True):
        table.lay(start, 0, 0, 0)
    standing: dict[TablePart, int] = {}  # each follower's seat
    for turn in record["turns"]:
        seat = turn["seat"]
        table = tables[(seat - 1) % len(tables)]
        last_cell = (0, 0)
        for event in turn["events"]:
            if "lay" in event:
                last_cell = _cell(event)
                table.lay(event["lay"], *last_cell, event["rotation"], colours[seat - 1])
            elif "claim" in event:
                standing[TablePart(*last_cell, event["claim"], event["at"])] = seat
        for cleared in turn.get("returns", ()):
            for strand in cleared["network"]:
                standing.pop(TablePart(*_cell(strand), cleared["kind"], strand["at"]), None)
    for part, seat in standing.items():  # the rules allow followers only on a shared table
        tables[0].put_follower(part, seat, colours[seat - 1])
    return tables


def _moves_by_design(setup: Setup, actions: Sequence[PlayerAction]) -> dict[int, list[PlayerAction]]:
    """Return the actions that lay a tile, by its design."""
    moves: dict[int, list[PlayerAction]] = {}
    for action in actions:
        if "lay" in action:
            moves.setdefault(setup.design_of[action["lay"]], []).append(action)
    return moves


def _held_moves(moves: Mapping[int, list[PlayerAction]], held: str) -> list[PlayerAction]:
    """Return the moves of the tile that the player has picked, or else of the first that can be laid."""
    for moves_of_design in moves.values():
        if moves_of_design[0]["lay"] == held:
            return moves_of_design
    return next(iter(moves.values()), [])


def _targets(table: TableView, moves: Sequence[PlayerAction]) -> list[TargetCell]:
    """Return the cells that these moves cover, in reading order. Each has its moves in clockwise order."""
    covering: dict[Cell, list[PlayerAction]] = {}
    for move in sorted(moves, key=lambda move: move["rotation"]):
        for cell in cells_under(table.art.rows[move["lay"]], *_cell(move), move["rotation"]):
            covering.setdefault(cell, []).append(move)
    return [
        TargetCell(f"{x},{y}", f"{polyline(table.outline.around([(x, y)]))}z", covering[x, y])
        for x, y in sorted(covering, key=lambda cell: cell[::-1])
    ]


def _preview(table: TableView, move: PlayerAction) -> str:
    """Return the SVG of a move's tile, where it would lie."""
    art = table.art
    return use(art.id_of(art.rows[move["lay"]], move["rotation"]), table.outline.centre(_cell(move)))


def _place_showing(
    move: PlayerAction, table: TableView, moves: Sequence[PlayerAction], place: TabPlace
) -> TabPlace:
    """Return the place of a player who holds a tile just as `move`, one of its `moves`, would lay it."""
    target = next(target for target in _targets(table, moves) if move in target.moves)
    holding = {"held": move["lay"], "cell": target.name, "turn": target.moves.index(move)}
    return place.model_copy(update=holding)


def _hint_words(action: PlayerAction, choice: str | None, claims: Sequence[Claim]) -> str:
    """Return an action in the words that follow "The bot would". `choice` is the kind that it answers."""
    if "pass" in action:
        return {"claim": "put no follower", "lay": "end the turn"}.get(choice or "", "pass")
    if choice == "claim":
        where = next(claim.words for claim in claims if claim.action == action)
        return where.replace("On", "put a follower on", 1)
    if choice == "lay":
        return f"lay “{action['lay']}”"
    if "place" in action:
        return f"pick “{action['take']}”, number {action['place']} in the line"
    verb = "trade" if choice == "swap" else choice
    return f"{verb} “{action[str(choice)]}”"


def _claims(table: TableView, record: Replay, actions: Sequence[PlayerAction]) -> Iterator[Claim]:
    """Yield the places on the tile just laid where these actions put a follower."""
    for action in actions:
        if "claim" not in action:
            continue
        lay = next(event for event in reversed(record["turns"][-1]["events"]) if "lay" in event)
        part = TablePart(*_cell(lay), action["claim"], action["at"])
        deed = words.claim(table.art.rows[lay["lay"]], lay["rotation"], part)
        yield Claim(action, deed.replace("puts a follower on", "On", 1), xy(table.spot(part)))
