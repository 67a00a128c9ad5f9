"""The payments of a game's end, as a replay lists them.

The kernel reports a payment as *counted* if it is not made as it stands: if it is a player's best so far, or
only ranks them for a prize. At the end it reports what each such goal is *settled* for, without saying why.
The ledger keeps the counted payments, and so can show what each settlement was for.
"""

from typing import Any, TypeAlias

from ...games.rules.goals import Goal

Payment: TypeAlias = dict[str, Any]  # as docs/reference.md gives it, under Replays


class Ledger:
    """A ledger holds the payments that are made once the game is over, and those that count towards them."""

    def __init__(self) -> None:
        self.at_end: list[Payment] = []
        self._counted: dict[tuple[int, str], list[Payment]] = {}  # by seat and goal

    def count(self, payment: Payment) -> None:
        """Keep a counted payment. The kernel counts one for a best only if it beats those before it."""
        self._counted.setdefault((payment["seat"], payment["goal"]), []).append(payment)

    def settle(self, goal: Goal, payment: Payment) -> None:
        """Add a prize with the payments that earned it, or else a best payment as it was counted.

        `payment` has the seat, the goal and the points. A journal that overflowed may have lost the rest.
        """
        counted = self._still_counting(goal, payment["seat"])
        if goal.prizes:
            self.at_end.append(payment | {"counted": counted})
            return
        best = next((earlier for earlier in counted if earlier["points"] == payment["points"]), payment)
        # The best of another kind may have paid the same, and is to be found next.
        self._counted[payment["seat"], goal.name] = [other for other in counted if other is not best]
        self.at_end.append(best)

    def _still_counting(self, goal: Goal, seat: int) -> list[Payment]:
        """Return a seat's counted payments that are not of 0 points, and that no later one has beaten."""
        counted = self._counted.get((seat, goal.name), [])
        if goal.take == "best":
            counted = counted[-1:]
        elif goal.take == "best-of-each-kind":
            counted = list({payment.get("kind"): payment for payment in counted}.values())
        return [payment for payment in counted if payment["points"]]
