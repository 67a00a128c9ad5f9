"""This serves the studio over HTTP. Every address begins with a token that only the terminal is told."""

import asyncio
import hashlib
import json
import secrets
import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route

from ...games.errors import InputError
from ...games.limits import MAX_FILE_BYTES
from ...reports.replay.page import replay_page
from ...reports.studies import page_of
from .actions import perform
from .guard import HOST, AccessGuard
from .opening import too_large
from .place import TabPlace
from .studio import Studio
from .tasks import problem_of
from .views.parts import parts_of, state_of
from .views.render import render

_SCRIPTS = Path(__file__).with_name("static")
_MOST_SENT = MAX_FILE_BYTES * 4 // 3 + 2**20  # a file in base 64, and a game file beside it
_TOKEN_BYTES = 18  # 144 bits, far too many to guess
_STATE_LETTERS = 16  # of a digest: short in an address, and too many for two states to share


class _ActionRequest(BaseModel):
    """This is what the page sends to have an action done. `perform` explains its parts."""

    do: str
    arguments: dict[str, Any] = {}
    game: str = ""
    order: str = ""


class Server(uvicorn.Server):
    """The server listens from the moment that it is made, so that its address can be printed at once."""

    def __init__(self, studio: Studio, port: int = 0) -> None:
        """Listen on this port of this computer, or on any that is free for 0."""
        try:
            self._listener = socket.create_server((HOST, port))
        except (OSError, OverflowError) as error:
            raise InputError(f"--port {port} cannot be used: {error}. Give another, or none.") from None
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        port = self._listener.getsockname()[1]
        self.address = f"http://{HOST}:{port}/{token}/"
        self._studio = studio
        app = AccessGuard(Starlette(routes=[Mount(f"/{token}", routes=_routes(studio))]), port, token)
        # The page polls, so it needs no WebSockets. Ctrl-C waits a second at most for open requests.
        super().__init__(
            uvicorn.Config(app, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=1)
        )

    def serve_forever(self) -> None:
        """Serve until Ctrl-C, or until `should_exit` is set."""
        try:
            # Under Windows' default loop, a connection that is reset can close the listening socket for
            # good (CPython issue 93821). Elsewhere the selector loop is the default.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self.serve([self._listener]))
        finally:
            self._studio.close()


def _routes(studio: Studio) -> list[Route]:
    """Return the addresses under the token. A browser's tab asks for the first four, and opens the rest."""
    pages = {"report": _report, "suggestions": _suggestions, "replay": _replay, "prototype.pdf": _prototype}
    return [
        Route("/", _shell),
        Route("/{name}.js", _script),
        Route("/view", lambda request: _json(studio, partial(_view, studio, request))),
        Route("/do", partial(_do, studio), methods=["POST"]),
        *(Route(f"/{name}", partial(_page, studio, make)) for name, make in pages.items()),
    ]


def _shell(_: Request) -> Response:
    """Return the empty page, which its scripts then fill."""
    # The page refuses a large file before sending it, and puts the file's name in place of the braces.
    return HTMLResponse(render("page.html", most_bytes=MAX_FILE_BYTES, too_large=too_large("{}")))


def _script(request: Request) -> Response:
    """Return one of the page's scripts. Its name is looked for among them, and never made into a path."""
    for path in _SCRIPTS.glob("*.js"):
        if path.stem == request.path_params["name"]:
            return Response(path.read_bytes(), media_type="text/javascript")
    return Response(status_code=404, media_type="text/javascript")


async def _do(studio: Studio, request: Request) -> Response:
    """Do the action that a request asks for, and answer with where the tab should go."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MOST_SENT:
            return PlainTextResponse(too_large("That"), 413)
    try:
        asked = _ActionRequest.model_validate_json(body)
    except ValidationError:
        return PlainTextResponse("That is no request of the studio's.", 400)

    def answer() -> dict[str, Any]:
        """Do the action. This runs under the lock, on a thread of the pool."""
        return {"go": perform(studio, asked.do, asked.arguments, asked.game, asked.order)}

    return await run_in_threadpool(_json, studio, answer)


def _page(studio: Studio, make: Callable[[Studio], Response], _: Request) -> Response:
    """Return a page of its own, made under the studio's lock, or one that says why there is none."""
    try:
        with studio.lock:
            return make(studio)
    except Exception as error:
        return _refused(problem_of(error))


def _json(studio: Studio, answer: Callable[[], dict[str, Any]]) -> Response:
    """Answer as JSON, under the studio's lock. A refusal is an answer too, which the page shows."""
    try:
        with studio.lock:
            content = answer()
    except Exception as error:
        content = {"problem": problem_of(error)}
    return Response(json.dumps(content), media_type="application/json")


def _view(studio: Studio, request: Request) -> dict[str, Any]:
    """Return what a tab should show, without the parts if the `state` that it sends says that it has them.

    `busy` says that some task is still running. `shown` names the game and the order of its rows, and the tab
    sends it back with each action, so that one which is out of date can be refused.
    """
    studio.catch_up()
    place = TabPlace.model_validate(dict(request.query_params))
    state = hashlib.sha256(repr(state_of(studio, place)).encode()).hexdigest()[:_STATE_LETTERS]
    parts = {} if state == request.query_params.get("state") else parts_of(studio, place)
    desk = studio.opened
    if not desk:
        return {"state": state, "parts": parts, "busy": False, "shown": {}}
    busy = any(task.is_running for task in desk.tasks)
    shown = {"game": desk.id, "order": desk.workspace.order}
    return {"state": state, "parts": parts, "busy": busy, "shown": shown}


def _refused(problem: str) -> Response:
    """Return a page that says why the one that was asked for cannot be shown."""
    return HTMLResponse(render("waiting.html", task=None, problem=problem))


def _report(studio: Studio) -> Response:
    """Return the shown version's report or, until that is ready, a page that waits for it."""
    task = studio.report()
    return HTMLResponse(task.outcome or render("waiting.html", task=task, problem=task.problem))


def _suggestions(studio: Studio) -> Response:
    """Return the page of the last search."""
    search = studio.desk.search
    if not (search and search.outcome):
        raise InputError("No search has finished yet.")
    return HTMLResponse(page_of(search.outcome))


def _prototype(studio: Studio) -> Response:
    """Return the PDF that was made last."""
    printing = studio.desk.printing
    if not (printing and printing.outcome):
        raise InputError("No PDF has been made yet.")
    pdf = printing.outcome.pdf
    return FileResponse(pdf) if pdf.is_file() else _refused(f"{pdf} is gone. Make it again.")


def _replay(studio: Studio) -> Response:
    """Return the page that steps through the game in Play, once that is over."""
    playtest = studio.desk.playtest
    if not playtest.state.is_over:
        raise InputError("A game's replay shows its secrets, so it must be finished first.")
    return HTMLResponse(replay_page(playtest.game, playtest.setup, playtest.replay()))
