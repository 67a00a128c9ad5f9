"""This is the `tilebalance` command: its subcommands, and what becomes of an error."""

import os
import traceback
from importlib import import_module
from typing import Annotated

import typer

from .. import __version__
from ..games.errors import InputError
from .exit_codes import BAD_INPUT, INTERRUPTED, NO_MEMORY, OUR_FAULT
from .options import with_groups_spread
from .terminal.console import err, show

# Each names a module in commands/ and the function in it.
STUDIES = ["run", "compare", "sweep", "sensitivity", "tune", "suggest", "ladder"]
COMMANDS = [*STUDIES, "replay", "print", "report", "games", "check", "init", "studio"]


app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for _name in COMMANDS:
    _module = import_module(f".commands.{_name}", __package__)
    app.command(_name)(with_groups_spread(getattr(_module, _name)))


def _print_version(wanted: bool) -> None:
    """Print the version and end, if --version was given. Typer calls this either way."""
    if wanted:
        show(f"tilebalance {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Is your tile game fair, how long does it last, and does it jam? Try: tilebalance run knots"""


def exit_status(arguments: list[str]) -> int:
    """Run one command line, and return its exit status. Every error is shown as a message."""
    try:
        app(arguments, prog_name="tilebalance")
    except SystemExit as ending:  # Typer ends in this way after success too
        return int(ending.code or 0)
    except InputError as error:
        show(f"Error: {error}", "red", err)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        show(
            "Error: this computer has too little free memory for this. Each thread needs memory of its own, "
            "so try --threads 1, close other programs, or use fewer tiles or players.",
            "red",
            err,
        )
        return NO_MEMORY
    except Exception as error:
        if os.environ.get("TILEBALANCE_DEBUG"):
            traceback.print_exc()
        show(
            f"Error: tilebalance {__version__} has a fault, which is not of your making: {error!r}. "
            "Please report it with your command and files. TILEBALANCE_DEBUG=1 shows where it happened.",
            "red",
            err,
        )
        return OUR_FAULT
    return 0
