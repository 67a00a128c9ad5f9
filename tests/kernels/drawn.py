"""Games that Hypothesis draws, as the product loads them and the reference engine referees them."""

import json
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.reference.referee import referee
from tests.reference.strategies import cases
from tilebalance import load_game, replays
from tilebalance.games.rules.settings import dotted
from tilebalance.kernels.packing.grid import most_laid_on_a_table

BOTS = ("random", "greedy", "casual", "trained", "lookahead:8")


def drawn(examples):
    """Return the settings under which Hypothesis draws so many examples, the same ones every time."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # shrinking a whole game takes minutes
        suppress_health_check=list(HealthCheck),
    )


def load(case):
    """Return a case as the product reads it. Another player count gets a rule that must not leak into it."""
    rules_for_count = {name: case.rules[name] for name in sorted(case.by_players)}
    other_rules = {name: value for name, value in case.rules.items() if name not in rules_for_count}
    another_count = case.players % 12 + 1
    lines = [
        'name = "Drawn"\ndeck = "deck.csv"\n[rules]\nplayers = "1-12"',
        f'[players."{another_count}"]\nbonus.4 = 99',
        f'[players."{case.players}"]',
        *(f"{key} = {json.dumps(value)}" for key, value in dotted(rules_for_count).items()),
        "[parameters]",
        *(f"{name} = {value}" for name, value in (case.parameters or {}).items()),
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "deck.csv").write_text(case.deck, encoding="utf-8")
        Path(folder, "game.toml").write_text("\n".join(lines), encoding="utf-8")
        return load_game(Path(folder, "game.toml"), settings=dotted(other_rules))


def referee_games(game, case, bots, games, seed=1):
    """Referee some games, with `bots` taking the seats in turn, and return a count of what happened."""
    seated = [bots[seat % len(bots)] for seat in range(case.players)]
    random_seats = [seat for seat, bot in enumerate(seated, 1) if bot == "random"]
    seen = Counter()
    for replay in replays(game, range(games), players=case.players, seed=seed, bots=seated, legal=True):
        assert all("choices" in turn for turn in replay["turns"])
        seen += referee(case.deck, case.rules, replay, random_seats, case.parameters)
        seen += _outcomes(replay["result"])
        laid = Counter(turn["seat"] for turn in replay["turns"] for event in turn["events"] if "lay" in event)
        assert max(laid.values(), default=0) <= most_laid_on_a_table(game.setup(case.players))
    return seen


def _outcomes(result):
    """Return which of the outcomes that the tests should cover one game came to."""
    return Counter(
        {
            "game": 1,
            "long game": result["tiles_laid"] >= 10,
            "early deadlock": result["early"],
            "late deadlock": bool(result["deadlock"]) and not result["early"],
            "shared win": len(result["winners"]) > 1,
            "long rope": max(result["ropes"] or [0]) >= 5,
            "aim met": result["aim"] is True,
            "aim missed": result["aim"] is False,
            "points for closing": bool(result["points"] and result["points"]["closes"]),
        }
    )


def referee_drawn_games(bots, examples, games, cases=cases):
    """Referee so many `games` of each drawn case, and return a count of what happened. `bots` draws seats."""
    seen = Counter()

    @drawn(examples)
    @given(cases(), bots, st.integers(0, 2**32))
    def agree(case, bots, seed):
        seen.update(referee_games(load(case), case, bots, games, seed))

    agree()
    return seen
