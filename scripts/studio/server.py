"""The studio over HTTP. Every address begins with a token that only the terminal is told."""

import asyncio
import hashlib
import json
import secrets
import socket
from collections.abc import Callable
from itertools import starmap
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
from .guard import HOST, Guard
from .opening import too_large
from .place import Place
from .studio import Studio
from .tasks import problem_of
from .views.parts import parts_of, state_of
from .views.render import render

_SCRIPTS = Path(__file__).with_name("static")
_MOST_SENT = MAX_FILE_BYTES * 4 // 3 + 2**20  # a file in base 64, and a game file beside it


class _Asked(BaseModel):
    do: str
    arguments: dict[str, Any] = {}
    game: str = ""
    order: str = ""


class Server(uvicorn.Server):
    """It listens from the moment that it is made."""

    def __init__(self, studio: Studio, port: int = 0) -> None:
        try:
            self._listener = socket.create_server((HOST, port))
        except (OSError, OverflowError) as error:
            raise InputError(f"--port {port} cannot be used: {error}. Give another, or none.") from None
        token, port = secrets.token_urlsafe(18), self._listener.getsockname()[1]
        self.address, self._studio = f"http://{HOST}:{port}/{token}/", studio
        app = Guard(Starlette(routes=[Mount(f"/{token}", routes=_routes(studio))]), port, token)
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
    def shell(_: Request) -> Response:
        return HTMLResponse(render("page.html", most_bytes=MAX_FILE_BYTES, too_large=too_large("{}")))

    def script(request: Request) -> Response:
        found = next(
            (path for path in _SCRIPTS.glob("*.js") if path.stem == request.path_params["name"]), None
        )
        return Response(found and found.read_bytes(), 200 if found else 404, media_type="text/javascript")

    def view(request: Request) -> Response:
        return _json(studio, lambda: _view(studio, request))

    async def do(request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > _MOST_SENT:
                return PlainTextResponse(too_large("That"), 413)
        try:
            asked = _Asked.model_validate_json(body)
        except ValidationError:
            return PlainTextResponse("That is no request of the studio's.", 400)
        return await run_in_threadpool(
            _json, studio, lambda: {"go": perform(studio, asked.do, asked.arguments, asked.game, asked.order)}
        )

    def page(name: str, make: Callable[[Studio], Response]) -> Route:
        def endpoint(_: Request) -> Response:
            try:
                with studio.lock:
                    return make(studio)
            except Exception as error:
                return _refused(problem_of(error))

        return Route(f"/{name}", endpoint)

    own = [
        Route("/", shell),
        Route("/{name}.js", script),
        Route("/view", view),
        Route("/do", do, methods=["POST"]),
    ]
    pages = {"report": _report, "suggestions": _suggestions, "replay": _replay, "prototype.pdf": _prototype}
    return [*own, *starmap(page, pages.items())]


def _json(studio: Studio, answer: Callable[[], dict[str, Any]]) -> Response:
    """A refusal is an answer like any other, since the page shows it."""
    try:
        with studio.lock:
            found = answer()
    except Exception as error:
        found = {"problem": problem_of(error)}
    return Response(json.dumps(found), media_type="application/json")


def _view(studio: Studio, request: Request) -> dict[str, Any]:
    """Without the parts, if the tab has them already."""
    studio.catch_up()
    place, desk = Place.model_validate(dict(request.query_params)), studio.opened
    busy = bool(desk) and any(task.is_running for task in studio.desk.tasks)
    state = hashlib.sha256(repr(state_of(studio, place)).encode()).hexdigest()[:16]
    parts = {} if state == request.query_params.get("state") else parts_of(studio, place)
    shown = {"game": desk.id, "order": desk.workspace.order} if desk else {}
    return {"state": state, "parts": parts, "busy": busy, "shown": shown}


def _refused(problem: str) -> Response:
    return HTMLResponse(render("waiting.html", task=None, problem=problem))


def _report(studio: Studio) -> Response:
    task = studio.report()
    return HTMLResponse(task.outcome or render("waiting.html", task=task, problem=task.problem))


def _suggestions(studio: Studio) -> Response:
    if not (found := studio.desk.search and studio.desk.search.outcome):
        raise InputError("No search has finished yet.")
    return HTMLResponse(page_of(found))


def _prototype(studio: Studio) -> Response:
    if not (made := studio.desk.printing and studio.desk.printing.outcome):
        raise InputError("No PDF has been made yet.")
    return FileResponse(made.pdf) if made.pdf.is_file() else _refused(f"{made.pdf} is gone. Make it again.")


def _replay(studio: Studio) -> Response:
    playtest = studio.desk.playtest
    if not playtest.state.is_over:
        raise InputError("A game's replay shows its secrets, so it must be finished first.")
    return HTMLResponse(replay_page(playtest.game, playtest.setup, playtest.replay()))
