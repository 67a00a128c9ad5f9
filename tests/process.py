"""The product in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def python(*arguments, env=(), **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | dict(env)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, **(pipes | options))


def tilebalance(*arguments, **options):
    return python("-m", "tilebalance", *arguments, **options)
