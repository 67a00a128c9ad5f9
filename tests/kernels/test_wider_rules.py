"""Goals, followers, hexagons, dominoes, markets and drafts, refereed move by move and payment by payment."""

import pytest
from hypothesis import strategies as st

from tests.kernels.drawn import BOTS, load, referee_drawn_games
from tests.reference import habits, strategies
from tests.reference.refusals import refusal
from tests.reference.strategies.refused import REFUSED
from tests.training import short_training  # noqa: F401
from tilebalance import InputError

# Each family of drawn games, with the rare things that its games must come to.
FAMILIES = {
    "goal_cases": {"beside of a site", "beside_closed of a site", "beside(abbey)"},
    "hex_cases": set(),
    "fit_cases": set(),
    "supply_cases": {"own table"},
    "match_list_cases": {"agree by a list alone", "a list parts one kind"},
    "mixed_cases": set(),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_random_games(family):
    seen = referee_drawn_games(st.just(["random"]), 40, games=2, cases=getattr(strategies, family))
    assert seen["long game"] > seen["game"] / 4
    assert seen["earned checked"]
    assert not FAMILIES[family] - set(seen)
    assert all(abs(errors) < 4.5 for errors in habits.deviations(seen).values())


def test_thinking_bots():
    bots = st.lists(st.sampled_from(BOTS), min_size=1, max_size=3)
    seen = referee_drawn_games(bots, 40, games=1, cases=strategies.mixed_cases)
    assert seen["claims checked"] and seen["goals checked"]


@pytest.mark.parametrize(
    "case", REFUSED, ids=lambda case: "-".join(refusal(case.deck, case.rules, case.players))
)
def test_a_refused_mix_names_both_parts(case):
    with pytest.raises(InputError) as error:
        load(case).setup(case.players)
    for name in refusal(case.deck, case.rules, case.players):
        assert name in str(error.value)
