"""A request names a registered function, and its JSON has the arguments.

A tab's place is the keys in its address; see place.py. The desk is the open game with the work on it. An
action may raise a question in place of acting, and `reply` then does it again with the answer.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from pydantic import ConfigDict, NonNegativeInt, ValidationError, validate_call

from ....games.editing.deck_list import MarkedRowsError
from ....games.errors import InputError
from ..questions import ActionCall, ActionQuestion, Pending, about_marked_rows
from ..studio import Studio

Go: TypeAlias = Mapping[str, object]  # changes to the tab's place, where None takes a key out
Handler = TypeVar("Handler", bound=Callable[..., Go | None])

_checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True))
_ACTIONS: dict[str, Callable[..., Go | None]] = {}


def action(handler: Handler) -> Handler:
    """Register an action whose first argument is the studio. The others are checked against their types."""
    _ACTIONS[handler.__name__] = _checked(handler)
    return handler


def edit(handler: Handler) -> Handler:
    """Register an action whose first argument is the workspace. The others are checked likewise."""
    checked = _checked(handler)
    _ACTIONS[handler.__name__] = lambda studio, **arguments: checked(studio.desk.workspace, **arguments)
    return handler


def perform(studio: Studio, name: str, arguments: dict[str, Any], game: str, order: str) -> Go:
    """Do the action of this name, and return the changes to the tab's place.

    `game` and `order` are the desk's id and the workspace's order as the tab last knew them. If they are out
    of date, an action that would reach the wrong game or row is refused.
    """
    studio.catch_up()
    desk = studio.opened
    # Opening a game does not depend on which one was open.
    if desk and not name.startswith("open_"):
        if game != desk.id:
            raise InputError("Another game has been opened since, so that was not done.")
        if "tile" in arguments and order != desk.workspace.order:  # `tile` is a row's number
            raise InputError("The deck had just changed, so that was not done. Look again, and repeat it.")
    if desk and name != "reply":  # any other action drops the question that was waiting
        desk.pending = None
    studio.revision += 1
    try:
        return _take(studio, ActionCall(name, arguments))
    except (ValidationError, LookupError) as error:
        # The request named an action, a row or an argument that is not there.
        raise InputError(f"The studio cannot do that as things stand ({name}). Reload the page.") from error
    finally:
        studio.catch_up()


def _take(studio: Studio, call: ActionCall) -> Go:
    """Do one action, or leave its question on the desk."""
    try:
        return _ACTIONS[call.name](studio, **call.arguments) or {}
    except MarkedRowsError as error:
        question = about_marked_rows(error)
    except ActionQuestion as asked:
        question = asked
    studio.desk.pending = Pending(question, call, studio.revision, studio.desk.workspace.order)
    return {}


@action
def reply(studio: Studio, asked: int, choice: NonNegativeInt | None = None) -> Go:
    """Answer the question that was `asked` at that revision. With no `choice`, cancel its action."""
    desk = studio.desk
    pending = desk.open_question
    if not pending or pending.revision != asked:
        raise InputError("Things have changed since that was asked, so nothing was done. Try it again.")
    desk.pending = None
    if choice is None:
        return {}
    answer = pending.question.answers[choice]
    if answer.first:
        _take(studio, answer.first)
    return _take(studio, ActionCall(pending.call.name, {**pending.call.arguments, **answer.arguments}))
