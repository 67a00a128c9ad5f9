"""This is the one search behind `tune`, `suggest`, a run's remedy and the swaps of `sensitivity`.

Start with `search.py`. It looks at the designer's game, shares out the budget and confirms the finalists.
In between, `change_search.py` screens changes of rules and tiles, and `deck_search.py` screens decks.
"""
