"""Each sentence of a rule sheet that the manual turns into settings is played, on a deck made to suit it."""

import random
import re
import tomllib

import pytest

from tests.docs.pages import PAGES
from tests.kernels.drawn import load
from tests.reference.strategies import Case
from tilebalance import replays
from tilebalance.games.checks.warnings import find_oddities
from tilebalance.games.formulas.words import YIELDING_WORDS, kinds_in
from tilebalance.games.rules.declarations import Rules
from tilebalance.games.rules.settings import dotted

SECTION = PAGES["docs/game-files.md"].split("## From rule sheet")[1].split("\n## ")[0]
SENTENCES = {
    line.split("|")[1].strip(): settings
    for line in SECTION.splitlines()
    if line.startswith("|") and (settings := re.findall(r"`([\w.]+ = .*?)`", line))
}
USUAL_RULES = {"players": 2, "hand": 3, "stuck": "discard", "ending": "all-laid", "scoring": "points"}
# Edges by side, where 1 is the kind, 2 the one before it and 0 grass, and then any strands.
PATTERNS = (("1000", ""), ("1010", ""), ("1100", ""), ("1010", "1 3"), ("1200", ""), ("0000", ""))
GAMES = 20
MOST_GAMES_UNPAID = 3000


def rules_of(settings):
    """Return the rules of a plain game with these settings. Of two for one rule, the later holds."""
    rules = dict(USUAL_RULES)
    for setting in settings:
        rules |= dotted(tomllib.loads(setting))
    if "followers" in rules.values():
        rules["followers"] = 7
    return rules


def deck_for(written):
    """Return a deck list with the kinds, symbols and printed rows that these rules name."""
    rules = Rules().changed(written, "the manual")
    kinds = {*rules.match, *rules.match_points, *rules.close_points, *rules.loose}
    kinds.update(kind for goal in rules.all_goals for kind in goal.of)
    kinds.update(kind for placed in rules.formulas for kind in kinds_in(placed.formula))
    symbols = sorted(rules.names - YIELDING_WORDS)
    sides = [f"side{number}" for number in range(1, 7)] if rules.table_radius else list("NESW")
    chance = random.Random(1)
    rows = [["name", "count", *sides, "strands", *symbols]]
    kinds = sorted(kinds - {"*"}) or ["road"]
    for place, kind in enumerate(kinds):
        for number, (pattern, strands) in enumerate(PATTERNS * 4):
            edges = [
                ("grass", kind, kinds[place - 1])[int(digit)] for digit in pattern.ljust(len(sides), "0")
            ]
            strands = strands.translate(str.maketrans("13", "AC" if rules.table_radius else "NS"))
            amounts = (int(chance.random() < 0.4) for _ in symbols)
            rows.append([f"{kind} {number}", 2, *edges, strands, *amounts])
    for name in rules.board_layout.printed_copies if rules.board else ():
        rows.append([name, 1, "road", "grass", "grass", "grass", "", *(0 for _ in symbols)])
    return "\n".join(",".join(map(str, row)) for row in rows)


def test_the_manual_has_its_sentences():
    assert len(SENTENCES) > 90


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_sentence_is_played_and_changes_the_game(sentence):
    rules = rules_of(SENTENCES[sentence])
    game = load(Case(deck_for(rules), rules, 2))
    codes = {notice.code for notice in find_oddities(game)}
    assert codes.isdisjoint({"never-pays", "unknown-kind", "unknown-mark", "hidden-name"})

    def played(game, count):
        return replays(game, range(count), players=2, seed=1, bots="random")

    if "formulas" not in game.rules.families():
        assert all(told["result"]["tiles_laid"] for told in played(game, 2))
        return
    games = list(played(game, GAMES))
    for goal in game.rules.goals:
        assert any(any(told["result"]["goals"][goal]) for told in played(game, MOST_GAMES_UNPAID)), (
            f"{goal} never paid"
        )
    for name in game.rules.conditions:
        plain_games = played(game.with_settings({name: ""}), GAMES)
        assert any(told["turns"] != plain["turns"] for told, plain in zip(games, plain_games, strict=True))
    assert max(told["result"]["tiles_laid"] for told in games) >= 8
