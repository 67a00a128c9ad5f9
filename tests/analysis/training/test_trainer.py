"""Training gives the same players on any threads, is kept in the cache, and can be stopped."""

from contextlib import closing

import numpy as np
import pytest

from tilebalance import load_game
from tilebalance.analysis.threads import Threads
from tilebalance.analysis.training import course as courses
from tilebalance.analysis.training.course import Course
from tilebalance.analysis.training.trainer import train


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Give a course of several batches, of which this computer knows nothing."""
    course = Course(load_game("carcassonne-full", settings={"size": 30}).setup(2), games=90)
    train([Course(course.setup, games=1)], Threads(1), lambda share: True)  # loads the engine from its cache
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(courses, "_remembered", {})
    return course


def trained(course, thread_count, goes_on=lambda share: True):
    """Return the weights that so many threads learn, or None if they were stopped."""
    with closing(Threads(thread_count)) as threads:
        return train([course], threads, goes_on).get(course.fingerprint)


def test_any_number_of_threads_learns_the_same_bits(course):
    assert np.array_equal(trained(course, 1), trained(course, 5))


def test_three_players_learn_apart(course):
    assert len({player.tobytes() for player in trained(course, 2)}) == 3


def test_progress_rises_to_the_end(course):
    shares = []

    def note(share):
        shares.append(share)
        return True

    trained(course, 2, note)
    assert shares == sorted(shares)
    assert shares[0] < 0.5
    assert shares[-1] == 1


def test_a_training_that_is_stopped_keeps_nothing(course):
    assert trained(course, 2, lambda share: share < 0.3) is None
    assert course.known_weights() is None


def test_another_process_finds_the_weights_unless_their_file_is_damaged(course, tmp_path):
    weights = trained(course, 2)
    courses._remembered.clear()
    assert np.array_equal(course.known_weights(), weights)

    (file,) = (tmp_path / "tilebalance" / "trained").iterdir()
    file.write_bytes(file.read_bytes()[:-8])
    assert course.known_weights() is None


def test_weights_are_never_taken_for_those_of_another_game():
    game = load_game("knots")
    others = [
        Course(game.setup(2), 100),
        Course(game.setup(3), 100),
        Course(game.setup(2), 101),
        Course(game.with_settings({"hand": 3}).setup(2), 100),
        Course(game.with_settings({"size": 44}).setup(2), 100),
    ]
    assert len({course.fingerprint for course in others}) == len(others)
    assert Course(load_game("knots").setup(2), 100).fingerprint == others[0].fingerprint
