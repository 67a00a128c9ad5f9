"""Playing one game."""

import secrets
from typing import Any

from ....games.errors import InputError
from ..playtest import Playtest
from ..questions import Answer, Question
from ..studio import Studio
from ..tasks import Task
from .registry import Go, action

_DEALS = 10**6
_NO_MOVE: Go = dict.fromkeys(("held", "cell", "turn"))


def ask_before_ending_play(studio: Studio) -> None:
    """Raise a Question if a game in Play has moves that would be lost. Its answer gives `ends_play`."""
    playtest = studio.opened and studio.opened.table and studio.opened.table.outcome
    if playtest and playtest.has_unsaved_moves:
        state = "It has not been saved" if playtest.state.is_over else "It is not finished"
        detail = f"{state}, and its moves will be lost."
        raise Question(
            "End the game that is being played?", [detail], [Answer("End it", {"ends_play": True})]
        )


@action
def deal(studio: Studio, seats: list[str], number: str = "", ends_play: bool = False) -> Go:
    if not ends_play:  # another tab may have dealt meanwhile
        ask_before_ending_play(studio)
    desk, game = studio.desk, studio.desk.workspace.game
    if number and not (number.isdecimal() and len(number) < 12):
        raise InputError("A deal's number is a whole number. Leave it empty for a new deal.")
    chosen, version = int(number) if number else secrets.randbelow(_DEALS), desk.workspace.index.current
    game.setup(len(seats))
    desk.table = Task(lambda _: Playtest(game, version, seats, chosen), studio.threads)
    return _NO_MOVE


@action
def move(studio: Studio, choice: dict[str, Any], made: int) -> Go:
    """`made` is how many choices the tab knew of, so that a double click is not two moves."""
    if made == len((playtest := studio.desk.playtest).actions):
        playtest.act(choice)
    return _NO_MOVE


@action
def take_back(studio: Studio) -> Go:
    studio.desk.playtest.undo()
    return _NO_MOVE


@action
def reveal(studio: Studio) -> None:
    studio.desk.playtest.reveal()


@action
def save_played(studio: Studio) -> None:
    studio.desk.playtest.save(studio.desk.workspace.path)


@action
def leave_table(studio: Studio, ends_play: bool = False) -> Go:
    if not ends_play:
        ask_before_ending_play(studio)
    studio.desk.table = None
    return _NO_MOVE
