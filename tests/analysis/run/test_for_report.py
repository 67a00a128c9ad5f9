"""What a run plays besides, when it is for a report."""

from tilebalance import load_game, simulate
from tilebalance.analysis.figures.conditions import Condition
from tilebalance.analysis.run.remedy import _is_careless_gain_only
from tilebalance.analysis.run.study import RunStudy
from tilebalance.analysis.search.evidence import Evidence
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.analysis.skill.panels import Panel
from tilebalance.reports.studies import page_of

RIVERS = "rivers-roads-rails"


def with_report(game, games, players=4):
    return RunStudy(game, Plan(players, games), for_report=True).run(Runner())


def test_the_page_names_one_change_and_that_change_helps():
    rivers = with_report(load_game(RIVERS), 20_000)
    assert rivers.remedy.helps and rivers.remedy.assessments.keys() == {"random", rivers.skilled_bots[4]}
    assert rivers.remedy.settings.keys() == {"draw"}  # a smaller deck only moves the line of early jams
    changed = load_game(RIVERS, settings=rivers.remedy.settings)
    after = simulate(changed, players=4, games=10_000, seed=9, bots="random")[4]
    assert rivers[4].seat_gap.low - after.seat_gap.high > 0.03
    page = page_of(rivers)
    label = "Trade-off" if rivers.remedy.is_trade_off else "Helps"
    assert f">{label}<" in page and "suggest</span>" in page

    # Both bots fail the target, so the careless bot's gain cannot speak for the skilled one.
    skilled = rivers.under(rivers.skilled_bots[4])[4]
    panel = Panel(None, rivers.under("random")[4], skilled_bot=skilled.bot, others=[skilled])
    careless = rivers.remedy.assessments["random"]
    for assessments, target, is_careless_only in [
        ({"random": careless}, "seat_gap<0.001", True),
        ({"random": careless, skilled.bot: careless}, "seat_gap<0.001", False),
    ]:
        change = rivers.remedy.model_copy(update={"assessments": assessments})
        verdict = _is_careless_gain_only(change, Evidence([], [panel]), [Condition.parse(target)])
        assert verdict == is_careless_only
    assert not rivers.remedy.model_copy(update={"is_careless_gain_only": True}).helps


def test_a_row_with_no_copies_can_be_the_best_rescue(game_of):
    rows = "start,1,,a,,,,yes\nfrom a,0,b,,,a\nb bend,20,b,b,,\nb tee,20,b,b,b,\n"
    result = simulate(game_of(rows, hand=8), players=4, games=500, bots="random")
    assert result[4].feel.early_jams.rescues[0].name == "from a"


def test_a_report_plays_a_weak_a_skilled_and_the_games_own_bot(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "knots"\nbot = "casual"\n', "utf-8")
    result = with_report(load_game(tmp_path / "a.toml"), 100, players=2)
    assert list(result.conclusions[0].by_bot) == ["casual", "random", result.skilled_bots[2]]
