"""This view shows a game in progress, as one seat may see it.

That seat is the viewer, and there is none while the screen is handed from one person to another. `record` is
the game so far, as `replay --json` prints it, and `place` is the keys in the tab's address, which say what
tile is held over which cell. A design is all the rows that are one tile once turned. Seats count from 1.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ....analysis.simulation.bots import BOT_NAMES
from ....games.setup import Setup
from ....games.tiles.shapes import Cell
from ....reports.replay import text, words
from ....reports.replay.steps import Playback, Replay
from ....reports.tiles.drawing import TileArt
from ....reports.tiles.svg import use, view_box, xy
from ....reports.tiles.table import TablePart, TableView, opened_tables
from ..place import TabPlace
from ..playtest import PlayerAction, Playtest
from ..workspace import Workspace
from . import laying
from .art import art_of
from .offers import offers
from .render import render
from .story import story

_TURNS_TOLD = 12  # about as many as fit beside the table
_NO_COLOUR = "#3d4654"  # for seats whose colours are secret, since any other would pass for theirs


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
    moves = laying.moves_by_design(setup, actions)
    # A hinted move is shown on the table, until the player picks a tile or a cell themselves.
    if hinted and "lay" in hinted and not (place.held or place.cell):
        place = _place_showing(hinted, own_table, moves[setup.design_of[hinted["lay"]]], place)
    held = ""
    targets = []
    if playtest.viewer and moves:
        held = laying.held_tile(setup, moves, observation["hands"][playtest.viewer - 1], place.held)
        targets = laying.targets(own_table, moves.get(setup.design_of[held], []))
    target = next((target for target in targets if target.name == place.cell), None)
    moves_at_cell = target.moves if target else []
    fouls = laying.fouls_at(state, setup, own_table, held, target.cell) if target and not target.moves else []
    move = moves_at_cell[place.turn % len(moves_at_cell)] if moves_at_cell else None
    foul = fouls[place.turn % len(fouls)] if fouls else None
    shown_move = foul.move if foul else move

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
        held=held,
        targets=targets,
        move=move,
        foul=foul,
        ways=len(moves_at_cell or fouls),
        preview=_preview(own_table, shown_move) if shown_move else "",
        claims=claims,
        offers=list(offers(setup, record, observation["market"], actions)),
        bots=BOT_NAMES,
        hinted=hinted,
        hint_words=_hint_words(hinted, state.choice, claims) if hinted else "",
        story=list(story(art, setup, record, observation["hands"]))[-_TURNS_TOLD:],
        is_extra_turn=bool(record["turns"] and record["turns"][-1].get("extra")),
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
        if cards := observation["cards"]:
            observation["cards"] = cards | {"secret": [None] * playtest.setup.players}
    return observation


def _cell(event: PlayerAction) -> Cell:
    """Return the cell of a move, or of a part of a network."""
    return event["x"], event["y"]


def _tables(art: TileArt, setup: Setup, record: Replay, colours: Sequence[str]) -> list[TableView]:
    """Return each table with the tiles that have been laid, and the followers that still stand there."""
    tables = opened_tables(art, setup, record["starts"])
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


def _preview(table: TableView, move: PlayerAction) -> str:
    """Return the SVG of a move's tile, where it would lie."""
    art = table.art
    return use(art.id_of(art.rows[move["lay"]], move["rotation"]), table.outline.centre(_cell(move)))


def _place_showing(
    move: PlayerAction, table: TableView, moves: Sequence[PlayerAction], place: TabPlace
) -> TabPlace:
    """Return the place of a player who holds a tile just as `move`, one of its `moves`, would lay it."""
    target = next(target for target in laying.targets(table, moves) if move in target.moves)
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
