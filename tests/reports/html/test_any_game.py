"""Whatever can be played can be reported."""

import re
import warnings

from hypothesis import given
from hypothesis import strategies as st

from tests.kernels.drawn import drawn, load
from tests.reference.strategies import cases, formula_mix_cases, mixed_cases
from tilebalance import replay, simulate
from tilebalance.reports.replay.page import replay_page
from tilebalance.reports.studies import page_of
from tilebalance.scripts.terminal.console import out
from tilebalance.scripts.terminal.study import show_result


@drawn(20)
@given(cases() | mixed_cases() | formula_mix_cases(), st.sampled_from([40, 1, 2, 300]))
def test_drawn_games_make_whole_pages(case, games):
    game = load(case)
    bots = None if games == 40 else "random"  # training for every game would take too long
    result = simulate(game, players=case.players, games=games, threads=1, bots=bots)
    played = replay(game, players=case.players, legal=True)
    with warnings.catch_warnings(), out.capture() as terminal:
        warnings.simplefilter("error")
        show_result(result)
        pages = page_of(result) + replay_page(game, game.setup(case.players), played)
    text = terminal.get() + re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", " ", pages)
    assert not re.findall(r".{0,40}\b(?:None(?! of)|nan|inf|Estimate|Written)\b.{0,40}", text)
