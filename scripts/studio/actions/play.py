"""Playing one game."""

import secrets
from typing import Any

from ....games.errors import InputError
from ..playtest import Playtest
from ..studio import Studio
from ..tasks import Task
from .registry import Go, action

_DEALS = 10**6
_NO_MOVE: Go = dict.fromkeys(("held", "cell", "turn"))


@action
def deal(studio: Studio, seats: list[str], number: str = "") -> Go:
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
    studio.desk.playtest.save(studio.desk.workspace.path.parent)


@action
def leave_table(studio: Studio) -> Go:
    studio.desk.table = None
    return _NO_MOVE
