"""This is `tilebalance studio`."""

from threading import Thread
from typing import Annotated

import typer

from ..options import option
from ..terminal.console import err, show


def studio(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="A built-in game's name, a game file or a deck list."),
    ] = None,
    port: Annotated[int, option("--port", "N", "Listen on this port; by default any that is free.")] = 0,
    no_browser: Annotated[bool, option("--no-browser", None, "Only print the page's address.")] = False,
    games: Annotated[
        str | None, option("--games", "N", "For each player count: 5000, 100k or 1M; by default as in run.")
    ] = None,
    threads: Annotated[
        int | None, option("--threads", "N", "By default all the cores, or all but one for the figures.")
    ] = None,
) -> None:
    """Edit, measure and play a game in your browser."""
    import webbrowser

    from ..studio.server import Server
    from ..studio.studio import Studio

    server = Server(Studio(game, games, threads), port)
    show(server.address)
    show("The studio is at that address, on this computer only. Ctrl-C ends it; no edit is lost.", "", err)
    if not no_browser:  # some browsers do not return until they are closed
        Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.serve_forever()
