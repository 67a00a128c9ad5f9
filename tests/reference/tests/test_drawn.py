"""The strategies draw games that can be played, and the random player's games satisfy the referee."""

import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings

from tests.reference import habits, strategies
from tests.reference.player import RandomPlayer, random_replay
from tests.reference.referee import Foul, referee
from tests.reference.refusals import refusal, refusals
from tests.reference.strategies.rarities import CORNERS
from tests.reference.strategies.refused import FORMULA_REFUSED, REFUSED

DECK = "name,count,north,east,south,west\nlawn,9,a,a,a,a\ncorner,3,a,a,b,b\n"
RULES = {"hand": 1, "market": 3, "scoring": "points", "goals": {"laid": {"points": "rate * tiles"}}}
PARAMETERS = {"rate": 2}
IMPORT_OF_PRODUCT = re.compile(
    r"^ *(from|import) (tilebalance|scripts|reports|analysis|kernels|games)\b", re.M
)
MOST_ERRORS = 4  # standard errors, which a fair count exceeds once in 16,000 seeds


@pytest.mark.parametrize("name", [name for name in strategies.__all__ if name.endswith("cases")])
def test_drawn_cases_can_be_played(name):
    @settings(
        max_examples=5,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(getattr(strategies, name)())
    def play(case):
        assert refusal(case.deck, case.rules, case.players, case.parameters) is None
        replay = random_replay(case.deck, case.rules, case.players, 1, case.parameters)
        referee(case.deck, case.rules, replay, range(1, case.players + 1), case.parameters)

    play()


@pytest.mark.parametrize("name", CORNERS)
def test_the_corners_come_to_what_they_were_made_for(name):
    case, rarities = CORNERS[name]
    assert refusal(case.deck, case.rules, case.players) is None
    seen = Counter()
    for seed in range(10):
        seen += referee(case.deck, case.rules, random_replay(case.deck, case.rules, case.players, seed))
    assert not rarities - set(seen)


def test_the_referee_imports_nothing_from_the_product():
    sources = list(Path(habits.__file__).parent.rglob("*.py"))
    assert len(sources) > 1
    for source in sources:
        assert not IMPORT_OF_PRODUCT.search(source.read_text(encoding="utf-8")), source


def test_each_refused_case_has_one_fault():
    for case in REFUSED + FORMULA_REFUSED:
        assert len(refusals(case.deck, case.rules, case.players)) == 1, case
    assert refusal(DECK, {"market": 2, "stuck": "swap"}, 2) == ("market", "stuck")


def test_optional_keys_are_checked_where_present():
    replay = random_replay(DECK, RULES, 2, 1, PARAMETERS)
    for change, complaint in [
        ({"shape": "hex"}, "shape should be square"),
        ({"starts": replay["starts"] * 2}, "starts should be 1"),
        ({"first_picks": [{"seat": 1, "take": "lawn", "place": 1}]}, "not allowed"),
        ({"result": replay["result"] | {"goals": {}}}, "goals should be"),
    ]:
        with pytest.raises(Foul, match=complaint):
            referee(DECK, RULES, replay | change, parameters=PARAMETERS)


def test_a_bot_that_does_not_count_copies_is_found_out(monkeypatch):
    def deviation():
        replays = (random_replay(DECK, RULES, 2, seed, PARAMETERS) for seed in range(120))
        seen = sum((referee(DECK, RULES, replay, [1, 2], PARAMETERS) for replay in replays), Counter())
        return habits.deviations(seen)["take the commonest design"]

    assert abs(deviation()) < MOST_ERRORS
    pick = RandomPlayer.pick

    def pick_among_names(self, action, source, what):
        return pick(self, action, Counter(set(source)), what)

    monkeypatch.setattr(RandomPlayer, "pick", pick_among_names)
    assert deviation() < -MOST_ERRORS
