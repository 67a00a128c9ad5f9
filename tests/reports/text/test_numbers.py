import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilebalance.analysis.stats.estimates import Estimate, exactly, rate
from tilebalance.reports.text.numbers import figure, percent, written


@pytest.mark.parametrize(
    ("hits", "games", "text"),
    [
        (12_345, 100_000, "12.3% (12.1–12.6%)"),
        (30, 100, "30% (22–40%)"),
        (0, 1000, "below 0.3%"),
        (0, 100_000, "below 0.003%"),
        (0, 20_000, "below 0.015%"),
        (1000, 1000, "above 99.7%"),
        (100_000, 100_000, "above 99.9%"),
        (0, 1, "below 79%"),
        (0, 0, "unknown"),
        (3, 1_000_000, "0.0003% (0.0001–0.0009%)"),
    ],
)
def test_a_rate_has_the_digits_that_its_games_support(hits, games, text):
    assert str(written(rate(hits, games), "share")) == text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(2, 10**12), st.integers(1, 1000), st.booleans())
def test_only_never_and_always_read_as_0_and_100_percent(games, few, nearly_all):
    few = min(few, games - 1)
    estimate = rate(games - few if nearly_all else few, games)
    for text in (percent(estimate.value), written(estimate, "share").value):
        assert text.startswith("almost") or 0 < float(text[:-1]) < 100


def test_exact_figures_have_no_interval():
    assert [str(written(exactly(share), "share")) for share in (0, 0.5, 1)] == ["0%", "50%", "100%"]


def test_a_change_is_signed_and_in_points():
    change = Estimate(value=-0.012, low=-0.028, high=0.004)
    assert str(figure("tie_rate", change, change=True)) == "−1.2 percentage points (−2.8 to +0.4)"
    assert str(figure("turns", Estimate(value=61.234, low=61.02, high=61.44))) == "61.2 (61.0–61.4)"
