"""Which bots a run rests on, and what it says of them."""

import json
import shutil
from pathlib import Path

import pytest

from tilebalance import Estimate, load_game, load_result, simulate
from tilebalance.analysis.run.study import RunStudy
from tilebalance.analysis.simulation import runner as runner_module
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Runner
from tilebalance.analysis.skill.matches import SeatMatch
from tilebalance.reports.run.advice import next_steps
from tilebalance.reports.run.text import headline, skill, topics
from tilebalance.reports.studies import page_of
from tilebalance.reports.text.skill import skill_statement
from tilebalance.scripts.cli import exit_status

FIRST_PICK = Path(__file__).parents[1] / "skill/first-pick/g.toml"
RUN = ["run", str(FIRST_PICK), "--games", "40k", "--require", "seat_gap<0.02", "--out", "out"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def chunks(monkeypatch):
    """Give a list that gets the bots and the number of games of each chunk that is played."""
    played = []
    play = runner_module.play_chunk

    def noting(job, first, count, *more, **named):
        played.append(({bot.name for bot in job.bots}, count))
        return play(job, first, count, *more, **named)

    monkeypatch.setattr(runner_module, "play_chunk", noting)
    return played


def summary():
    return json.loads(Path("out/summary.json").read_bytes())


@pytest.mark.parametrize("report", [[], ["--no-report"]])
def test_a_game_that_only_careless_players_find_level_fails_and_is_not_called_fair(report, capsys):
    assert exit_status([*RUN, *report]) == 1
    saved = summary()
    result = load_result("out")
    (requirement,) = saved["requirements"]
    assert (requirement["status"], requirement["bot"]) == ("failed", result.skilled_bots[2])
    assert saved["conclusions"][0]["verdict"] == "depends-on-play"
    assert [(figures["bots"], figures["games"]) for figures in saved["results"]] == [(["random"] * 2, 40_000)]
    assert {"players", "bot", "against", "win_share"} <= saved["skill"][0].keys()
    assert next(headline(result)) == "Seats are unfair when people play well."
    assert "Fair" not in capsys.readouterr().out
    assert report or "Fair</span>" not in Path("out/report.html").read_text("utf-8")


def test_a_named_bot_without_a_report_plays_alone_and_its_commands_name_it(chunks):
    assert exit_status([*RUN, "--bot", "random", "--no-report"]) == 0
    assert all(bots == {"random"} for bots, _ in chunks) and sum(count for _, count in chunks) == 40_000
    result = load_result("out")
    assert result.skill == [] and "--bot" in result.command
    assert "--bot" not in next_steps(result)[0].command and "--bot" in next_steps(result)[-1].command


def test_a_named_bot_decides_the_requirements_but_not_a_reports_conclusions():
    plan = Plan(games=40_000, bots="random", require=["seat_gap<0.02"])
    result = RunStudy(load_game(FIRST_PICK), plan, for_report=True).run(Runner())
    assert result.met and result.conclusions[0].verdict == "depends-on-play"
    assert result.featured == result.results


def test_a_run_stopped_before_skilled_play_calls_nothing_fair_or_met_and_resumes(monkeypatch, chunks):
    play = Runner.play

    def stopping(runner, jobs, label="", *more, **named):
        runner.interrupted |= label == "Playing with skill"
        return play(runner, jobs, label, *more, **named)

    with monkeypatch.context() as patched:
        patched.setattr(Runner, "play", stopping)
        assert exit_status([*RUN, "--no-report"]) == 130
    stopped = load_result("out")
    assert (stopped.conclusions[0].verdict, stopped.requirements[0].status) == ("undecided", "undecided")
    assert "Skilled play has yet to agree." in page_of(stopped)

    chunks.clear()
    assert exit_status([*RUN, "--no-report", "--resume", "--threads", "3"]) == 1
    resumed = summary()
    assert sum(count for _, count in chunks) == resumed["bot_checks"][0]["games"]
    shutil.rmtree("out")
    assert exit_status([*RUN, "--no-report", "--threads", "1"]) == 1 and summary() == resumed


def test_a_lone_player_is_judged_by_its_score():
    result = simulate(load_game(FIRST_PICK, settings={"players": 1, "rounds": 3}), games=200)
    matches = result.to_json()["skill"]
    assert all("score" in match and "win_share" not in match for match in matches)
    assert result.skilled(1).solo_score.low > result[1].solo_score.high
    assert (
        f"The {result.skilled_bots[1]} bot is the skilled one. In a short trial it scores"
        in skill(result).text
    )
    assert "with random play" in topics(result)["Scores"].text


def test_it_says_so_where_no_bot_beats_random_play(game_of):
    result = simulate(game_of("cross,21,a,a,a,a\n"), players=2, games=100)
    assert skill(result).text.startswith("Neither trained nor greedy is shown to beat random play.")
    page = page_of(result)
    assert "No skill was shown" in page and "skilled play (" not in page


def test_the_sentence_names_each_counts_skilled_bot_and_a_quick_one_that_cannot_play():
    shares = {
        (2, "trained", "greedy"): 0.88,
        (2, "trained", "random"): 0.9,
        (2, "greedy", "random"): 0.4,
        (4, "trained", "greedy"): 0.25,
        (4, "trained", "random"): 0.6,
        (4, "greedy", "random"): 0.61,
    }
    matches = [
        SeatMatch(
            players=players,
            bot=bot,
            against=against,
            games=600,
            win_share=Estimate(value=share, low=share - 0.04, high=share + 0.04),
        )
        for (players, bot, against), share in shares.items()
    ]
    text = skill_statement({2: "trained", 4: "greedy"}, matches).text
    assert "The trained bot is the skilled one with 2 players." in text
    assert "it wins 88% of games against greedy players and 90% against random players" in text
    assert "The greedy bot is not shown to beat random play here." in text
    assert "greedy bot is the skilled one with 4 players. In a short trial it wins 61% of games" in text


def test_the_headline_says_so_where_only_careless_players_mostly_tie():
    result = simulate(FIRST_PICK, games=300)
    careless = result[2].model_copy(update={"tie_rate": Estimate(value=0.8, low=0.75, high=0.85)})
    result = result.model_copy(update={"results": [careless]})
    assert "Most games are tied in random play." in headline(result)
    assert "80% of games are tied in random play" in topics(result)["Ties"].text
