"""`tilebalance studio`."""

from typing import Annotated

import typer

from ..options import option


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
    threads: Annotated[int | None, option("--threads", "N", "By default all the cores.")] = None,
) -> None:
    """Edit, measure and play a game in your browser."""
    from ..studio.server import serve
    from ..studio.studio import Studio

    serve(Studio(game, games, threads), port, open_browser=not no_browser)
