"""Whether the random bot's choices are uniform, which no one game can show.

The referee adds up how often a choice had some trait, and how often it should have.
"""

import math
from collections import Counter

EXPECTED, VARIANCE = " (expected)", " (variance)"


def note(seen, habit, happened, odds):
    if 0 < odds < 1:
        seen[habit] += happened
        seen[habit + EXPECTED] += odds
        seen[habit + VARIANCE] += odds * (1 - odds)


def note_commonest(seen, habit, chosen, options):
    """`options` has a label for each. A bot that picks among labels picks the commonest too seldom."""
    counts = Counter(options)
    most = max(counts.values())
    odds = sum(count for count in counts.values() if count == most) / counts.total()
    note(seen, habit, counts[chosen] == most, odds)


def deviations(seen):
    """For each habit, the standard errors by which it is off. The games counted must be independent."""
    habits = [key.removesuffix(VARIANCE) for key in seen if key.endswith(VARIANCE)]
    return {h: (seen[h] - seen[h + EXPECTED]) / math.sqrt(seen[h + VARIANCE]) for h in habits}
