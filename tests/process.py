"""The product in a process of its own."""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

# A shell starts a job in the background with Ctrl-C ignored, and children would inherit that. They do not
# inherit a handler, so with one they hear the Ctrl-C that a test sends.
signal.signal(signal.SIGINT, signal.default_int_handler)


def python(*arguments, env=(), **options):
    """Start Python on the checkout, with its output piped. `env` is added, and `options` go to Popen."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | dict(env)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, **(pipes | options))


def tilebalance(*arguments, **options):
    """Start the `tilebalance` command, as `python` starts Python."""
    return python("-m", "tilebalance", *arguments, **options)
