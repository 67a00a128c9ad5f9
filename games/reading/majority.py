"""The vote by which a column or a list is judged, so that a title, a total or a slip does not sway it."""

from collections.abc import Iterable


def mostly(answers: Iterable[object]) -> bool:
    """Return whether more than half of the answers are true. That is not so if there are none."""
    votes = [bool(answer) for answer in answers]
    return 2 * sum(votes) > len(votes)
