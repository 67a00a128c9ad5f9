"""This is the one search behind `tune`, `suggest`, a run's remedy and the swaps of `sensitivity`.

Start with `search.py`. It looks at the designer's game, shares out the budget and confirms the finalists.
In between, `change_search.py` screens changes of rules and tiles, and `deck_search.py` screens decks.

These terms recur:
- A *target* is a condition to meet, and a *guard* one that must not be broken on the way (`targets.py`).
- The *look* is the first games of the designer's own game. *Screening* tries many *candidates*, or changed
  games, on few games each. *Confirming* plays the best, the *finalists*, on fresh seeds. Only that is shown.
- A *seating* is a bot for each seat, and an *aim* is the targets under one seating of quick bots.
- A *miss* is how far a candidate is from the targets, in one game's standard deviations (`objective.py`).
- *Work* is counted in games like those of one job, so that a slower bot's game is more work (`budget.py`).
"""
