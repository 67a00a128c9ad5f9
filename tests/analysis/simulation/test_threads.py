"""Faults that threads meet once in thousands of runs, each forced here at its worst moment."""

import ast
import threading

import pytest

from tilebalance import load_game, simulate
from tilebalance.analysis import threads as workers


@pytest.mark.parametrize("bots", ["random", "lookahead:2"])
def test_playing_threads_parse_no_python(monkeypatch, bots):
    """Before Python 3.11.8, two threads in `ast.parse` at once can raise SystemError (CPython gh-106905)."""
    simulate("knots", players=2, games=1, bots=bots)  # Numba parses as it loads, but under a lock
    parse = ast.parse
    parsed = []

    def spy(source, *rest, **options):
        if threading.current_thread() is not threading.main_thread():
            parsed.append(source)
        return parse(source, *rest, **options)

    monkeypatch.setattr(ast, "parse", spy)
    unpacked = load_game("knots", settings={"guessing": True, "bonus.1": 106_905})
    simulate(unpacked, players=2, games=20, bots=bots, threads=2)
    assert parsed == []


def test_stopping_while_another_thread_starts_a_machine():
    threads = workers.Threads(1)
    halted = []

    class Machine:
        def halt(self):
            halted.append(self)

    class Overtaken(workers.WeakSet):
        """Lets the other thread in halfway through a walk, as the interpreter may."""

        def __iter__(self):
            for machine in super().__iter__():
                yield machine
                starter.start()
                starter.join(0.1)

    first = Machine()
    late = Machine()
    starter = threading.Thread(target=threads._started, args=[late])
    threads._machines = Overtaken([first])
    threads.close()
    starter.join()
    assert set(halted) == {first, late}
