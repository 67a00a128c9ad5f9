"""Budgets are read, and the clock counts only what they pay for."""

from types import SimpleNamespace

import pytest

from tilebalance import load_game, suggest
from tilebalance.analysis.search import budget
from tilebalance.analysis.search.budget import Budget, BudgetMeter
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.reports.suggest import text


@pytest.fixture
def slow_clock(monkeypatch, jobs_played):
    """On this clock 1,000 games take a second."""
    clock = SimpleNamespace(monotonic=lambda: sum(games for _, games in jobs_played) / 1000)
    monkeypatch.setattr(budget, "time", clock)


@pytest.mark.parametrize(
    ("given", "amount", "in_seconds"),
    [("20s", 20, True), ("1.5min", 90, True), ("2h", 7200, True), ("2M", 2e6, False), (5000, 5000, False)],
)
def test_a_budget_is_a_time_or_a_number_of_games(given, amount, in_seconds):
    assert Budget.parse(given) == Budget(amount, in_seconds)


def test_games_that_are_played_during_a_pause_are_free(slow_clock):
    job = Plan(games=2000).job(load_game("knots").setup(2))
    with Runner(1) as runner:
        meter = BudgetMeter(Budget(60, in_seconds=True), runner, job)
        meter.play([job], "")
        with meter.paused():
            runner.play([job])
        assert meter.spent == pytest.approx(2)


def test_a_search_that_runs_out_of_time_says_that_this_is_why(slow_clock):
    def result_of(**options):
        result = suggest("knots", "turns>500", players=2, bots="random", threads=1, **options)
        return result, next(line.text for line in text.outcome(result) if line.label == "Result")

    hurried, hurried_words = result_of(budget="1s")
    assert hurried.ran_out_of_time and hurried.next_step == "search-longer"
    assert "ran out of time" in hurried_words

    exhausted, exhausted_words = result_of(
        budget="5s", lock="*,hand,set_aside,draw,equal_turns,bonus,ties,size"
    )
    assert not exhausted.ran_out_of_time and "time" not in exhausted_words


def test_a_budget_that_buys_no_step_says_so():
    result = suggest("knots", "turns>500", players=2, bots="random", budget=100, threads=1)
    assert result.is_budget_too_small and not result.changes_tried
    assert "too small to try any change" in " ".join(line.text for line in text.outcome(result))
