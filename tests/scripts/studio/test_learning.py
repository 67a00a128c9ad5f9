"""The page shows a bot's training, goes on answering meanwhile, and stops what is no longer wanted."""

import json
import threading

import pytest

from tests.training import set_usual_training
from tilebalance import InputError
from tilebalance.scripts.cli import exit_status
from tilebalance.scripts.studio.place import TabPlace
from tilebalance.scripts.studio.views.parts import parts_of


@pytest.fixture
def endless_training(monkeypatch):
    """Make every usual training last for hours. Return a function that gives the threads at work since."""
    set_usual_training(monkeypatch, 10**9)
    threads_before = set(threading.enumerate())

    def workers():
        new_threads = set(threading.enumerate()) - threads_before
        return {thread for thread in new_threads if "ThreadPoolExecutor" in thread.name}

    return workers


def wait_until_ended(threads):
    """Fail unless there are some threads, and they all end soon."""
    for thread in threads:
        thread.join(60)
    assert threads
    assert not any(thread.is_alive() for thread in threads)


def test_the_figures_show_the_training_and_an_edit_stops_it(studio, canals, endless_training):
    tab = studio("canals.toml")
    tab.shows("#stage", "Teaching the bots this game")
    assert tab.figure("turns")
    assert "Fair" not in tab.text("#figures")
    training = endless_training()
    tab.click('[aria-label="One more bend"]')
    wait_until_ended(training)
    tab.shows('#run[data-version="2"][data-state=judging] #stage', "Teaching")
    tab.choose("#bot", "trained")
    tab.shows("#run[data-state=stale] #stage", "Teaching")


def test_play_shows_the_training_of_an_opponent_or_a_hint_and_can_give_it_up(
    studio, canals, endless_training
):
    tab = studio("canals.toml", games=10)
    tab.shows("#stage", "Teaching")
    for_figures = endless_training()
    tab.click("#view-play")
    tab("#seat-2").select_option("trained")
    tab.click("#deal .primary")
    tab.shows("#dealing", "learning this game")
    tab.click("#view-tiles", "#view-play")
    for_opponent = endless_training() - for_figures
    tab.click("text=Cancel")
    wait_until_ended(for_opponent)

    tab.click("#deal .primary")
    tab.shows("#prompt")
    tab.press("h")
    tab.shows("#hint", "The trained bot is learning")
    tab.click(".target")
    for_hint = endless_training() - for_figures
    tab.click("#lay")
    wait_until_ended(for_hint)
    assert not tab("#hint").count()

    tab("#hint-bot").select_option("greedy")
    tab.click("#ask-hint button")
    tab.shows("#hint", "as shown")
    assert tab("#lay").get_attribute("data-with") == tab("#follow-hint").get_attribute("data-with")
    tab.click("#follow-hint")
    assert tab("#prompt").get_attribute("data-made") == "2"


@pytest.mark.parametrize(
    ("game", "rule"),
    [("kingdomino", "set_aside = 40"), ("carcassonne-full", "rounds = 3"), ("knots", "guessing = true")],
)
def test_hints_are_legal_and_leave_the_game_as_it_would_have_gone(drive, tmp_path, capsys, game, rule):
    (tmp_path / "short.toml").write_text(f'extends = "{game}"\n[rules]\nplayers = 2\n{rule}')
    do = drive("short.toml")
    do("deal", seats=["person", "trained:5"], number="7")
    playtest = do.desk.playtest
    while not playtest.state.is_over:
        do("hint", bot="trained:5")
        hinted = playtest.hint.task.outcome
        assert hinted in playtest.state.legal_actions()
        assert "The trained:5 bot would" in parts_of(do.studio, TabPlace(view="play"))["main"]
        do("move", choice=hinted, choices_made=len(playtest.actions))
    with pytest.raises(InputError, match="no hint"):
        do("hint", bot="greedy")
    do("save_played")

    do("deal", seats=["person", "trained:5"], number="7")
    for action in playtest.actions:
        do.desk.playtest.act(action)
    assert do.desk.playtest.replay() == playtest.replay()
    assert exit_status(["replay", "short.toml", "--from", "played.jsonl", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["result"] == playtest.replay()["result"]


@pytest.mark.parametrize(
    ("typed", "saved"),
    [("trained:200", "trained:200"), ("lookahead:200", "lookahead"), ("Trained", "trained")],
)
def test_the_games_own_bot_keeps_its_number(drive, canals, typed, saved):
    do = drive("canals.toml")
    do("bot", value=typed)
    assert do.workspace.game.bot == saved
