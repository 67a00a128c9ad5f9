"""These actions play one game.

An action returns a `Go`: the changes to the tab's place, which is the keys in its address. `ends_play` says
that the designer has agreed to lose the moves of any game that is under way.
"""

import secrets
from functools import partial
from typing import Any

from ....games.errors import InputError
from ..playtest import Playtest
from ..questions import ActionQuestion, AnswerButton
from ..studio import Studio
from ..tasks import Task
from .registry import Go, action

_DEALS = 10**6  # from which a new one is drawn, so that its number is short enough to note down
_MOST_DIGITS = 11  # of a deal's number, which keeps it among the games that a run can have
# This clears the tile that the tab was holding over the table.
_NO_MOVE: Go = dict.fromkeys(("held", "cell", "turn"))


def ask_before_ending_play(studio: Studio) -> None:
    """Raise a question if a game in Play has moves that would be lost. Its answer gives `ends_play`."""
    playtest = studio.opened.dealt if studio.opened else None
    if playtest and playtest.has_unsaved_moves:
        state = "It has not been saved" if playtest.state.is_over else "It is not finished"
        detail = f"{state}, and its moves will be lost."
        raise ActionQuestion(
            "End the game that is being played?", [detail], [AnswerButton("End it", {"ends_play": True})]
        )


@action
def deal(studio: Studio, seats: list[str], number: str = "", ends_play: bool = False) -> Go:
    """Begin a game with a person or a bot in each of `seats`. Without a `number`, the deal is a new one."""
    if not ends_play:  # another tab may have dealt meanwhile
        ask_before_ending_play(studio)
    desk = studio.desk
    game = desk.workspace.game
    if number and not (number.isdecimal() and len(number) <= _MOST_DIGITS):
        raise InputError("A deal's number is a whole number. Leave it empty for a new deal.")
    deal_number = int(number) if number else secrets.randbelow(_DEALS)
    game.setup(len(seats))  # so that a game which cannot be played is refused beside the form
    desk.clear_table()
    work = partial(Playtest.deal, game, desk.workspace.index.current, seats, deal_number)
    desk.table = Task(work, studio.threads)
    return _NO_MOVE


@action
def move(studio: Studio, choice: dict[str, Any], choices_made: int) -> Go:
    """Make a person's choice, unless the tab is behind, so that a double click is not two moves.

    `choices_made` is how many choices people had made in the game that the tab was showing.
    """
    playtest = studio.desk.playtest
    if choices_made == len(playtest.actions):
        playtest.act(choice)
    return _NO_MOVE


@action
def hint(studio: Studio, bot: str) -> Go:
    """Ask a bot what it would do in the place of the person whose choice it is."""
    studio.desk.playtest.ask_for_hint(bot, studio.threads)
    return _NO_MOVE


@action
def take_back(studio: Studio) -> Go:
    """Undo the last choice that a person made."""
    studio.desk.playtest.undo()
    return _NO_MOVE


@action
def reveal(studio: Studio) -> None:
    """Show their secrets to the person who has taken the screen."""
    studio.desk.playtest.reveal()


@action
def save_played(studio: Studio) -> None:
    """Save the finished game beside the game file."""
    studio.desk.playtest.save(studio.desk.workspace.path)


@action
def leave_table(studio: Studio, ends_play: bool = False) -> Go:
    """End the game, or give up dealing it, and go back to choosing the seats."""
    if not ends_play:
        ask_before_ending_play(studio)
    studio.desk.clear_table()
    return _NO_MOVE
