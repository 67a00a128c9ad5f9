"""Whether the random bot's choices are uniform, which no one game can show.

The referee adds up how often a choice had some trait, and how often it should have.
"""

import math
from collections import Counter

EXPECTED = " (expected)"
VARIANCE = " (variance)"


def note(seen, habit, happened, odds):
    """Count in `seen` one choice in which the habit had these odds, and whether it `happened`."""
    if 0 < odds < 1:
        seen[habit] += happened
        seen[habit + EXPECTED] += odds
        seen[habit + VARIANCE] += odds * (1 - odds)


def note_commonest(seen, habit, chosen, options):
    """Count whether the `chosen` label is the commonest of `options`, which has a label for each option.

    A bot that picks among the labels, and not among the options, picks the commonest too seldom.
    """
    counts = Counter(options)
    most = max(counts.values())
    odds = sum(count for count in counts.values() if count == most) / counts.total()
    note(seen, habit, counts[chosen] == most, odds)


def deviations(seen):
    """Return the z-score of each habit's count. The games counted must be independent."""
    habits = [key.removesuffix(VARIANCE) for key in seen if key.endswith(VARIANCE)]
    return {
        habit: (seen[habit] - seen[habit + EXPECTED]) / math.sqrt(seen[habit + VARIANCE]) for habit in habits
    }
