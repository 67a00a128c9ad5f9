import pytest

from tilebalance.analysis.stats.changes import Pair, difference, judge_changes
from tilebalance.analysis.stats.estimates import Estimate, exactly, rate


def test_newcombes_worked_example():
    change = difference(rate(48, 80), rate(56, 70))
    assert (change.value, change.low, change.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def judged(changes, tolerance=0):
    """Return these changes with their verdicts, as they are when tested together."""
    pairs = {place: Pair(exactly(0), change, tolerance) for place, change in enumerate(changes)}
    return list(judge_changes(pairs, 100).values())


def around(value, error):
    return Estimate(value=value, low=value - 1.96 * error, high=value + 1.96 * error)


def test_each_verdict():
    changes = [
        around(5, 1),
        around(-5, 1),
        around(0.5, 0.1),
        around(0.1, 0.1),
        around(0.1, 1),
        around(0, 0),
        around(2, 0),
    ]
    verdicts = [change.verdict for change in judged(changes, 1)]
    assert verdicts == ["up", "down", "slight", "same", "undecided", "same", "up"]


def test_a_change_that_is_real_alone_is_not_among_many():
    assert judged([around(2.5, 1)])[0].real
    assert not judged([around(2.5, 1), *[around(0.1, 1)] * 20])[0].real
