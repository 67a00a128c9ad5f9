"""The replay page, in a browser."""

from collections import Counter

import pytest

from tests.reports.html.test_pages import PHONE, check_whole, page_of_replay
from tilebalance import load_game

# What the page shows at each step. A tile that is leaving has a note that says how.
EVERY_STEP = """() => steps.map((_, number) => {
    show(number);
    const shown = (selector, within) => all(selector, within).filter((part) => !part.closest("[hidden]"));
    const text = (selector, within) => shown(selector, within)[0]?.textContent;
    const cards = (within) => shown(".card", within).map((part) => [part.title, text(".note", part)]);
    return {
        story: story.textContent,
        hands: seats.map(cards),
        scores: seats.map((seat) => seat.querySelector(".score").textContent),
        stock: seats.map((seat) => shown(".stock i:not(.out)", seat).length),
        legal: shown(".legal")[0]?.getAttribute("d"),
        tiles: tables.map((table) => shown(".tiles-layer use", table).length),
        followers: shown(".followers-layer > g").length,
        lit: shown(".network use").length,
        market: shown(".market").flatMap(cards),
        lines: shown(".line").map((line) => all(".place", line).map((part) => text(".picker", part))),
    };
})"""


def steps_of(open_page, name, players, number=3):
    """Open a game's page, and return its replay and what the page shows at every step."""
    played, html = page_of_replay(load_game(name), number, players)
    page = open_page(html, PHONE)
    check_whole(page)
    return played, page.evaluate(EVERY_STEP)


@pytest.mark.parametrize(("name", "players"), [("knots", 3), ("courtyard", 2)])
def test_hands_show_what_is_drawn_and_given_up_and_the_table_where_it_could_go(open_page, name, players):
    played, shown = steps_of(open_page, name, players)
    notes = {"lay": "laid", "swap": "swapped", "discard": "discarded"}
    moves = (
        step for step in shown if any(note in notes.values() for hand in step["hands"] for _, note in hand)
    )
    hands = [Counter(hand) for hand in played["hands"]]
    laid = 1
    for turn in played["turns"]:
        choices = iter(turn["choices"])
        seat = turn["seat"] - 1
        for event in turn["events"]:
            if key := next((key for key in notes if key in event), None):
                step = next(moves)
                if key == "lay":
                    laid += 1
                assert [event[key], notes[key]] in step["hands"][seat]
                assert step["tiles"] == [laid]
                assert Counter(name for name, _ in step["hands"][seat]) >= hands[seat]
                hands[seat][event[key]] -= 1
            if key == "lay":
                cells = {f"M{100 * move['x']} {100 * move['y']}" for move in next(choices)}
                assert set(step["legal"].split("h0")[:-1]) == cells
            if key == "swap":
                assert [event["for"], "drawn"] in step["hands"][seat]
            hands[seat].update(event[key] for key in ("draw", "for") if key in event)
    assert [Counter(name for name, _ in hand) for hand in shown[-1]["hands"]] == [+hand for hand in hands]
    assert any(note == "drawn" for step in shown for hand in step["hands"] for _, note in hand)


def test_each_payment_lights_its_network_and_followers_come_and_go(open_page):
    played, shown = steps_of(open_page, "carcassonne-full", 2)
    payments = [paid for turn in played["turns"] for paid in turn.get("payments", ())]
    payments += played["result"]["payments"]
    networks = {
        (paid["goal"], str(paid["network"])): paid for paid in payments if paid["kind"] != "monastery"
    }
    assert Counter(step["lit"] for step in shown if step["lit"]) == Counter(
        len(paid["network"]) for paid in networks.values()
    )
    assert all(
        step["followers"] + sum(step["stock"]) == 14 for step in shown if "takes back" not in step["story"]
    )
    assert shown[-2]["scores"] == shown[-1]["scores"] == list(map(str, played["result"]["scores"]))


def test_a_draft_shows_every_table_and_who_picked_what(open_page):
    played, shown = steps_of(open_page, "kingdomino", 3)
    firsts = sorted(played["first_picks"], key=lambda pick: pick["place"])
    assert shown[0]["lines"] == [[str(pick["seat"]) for pick in firsts]]
    turn = played["turns"][0]
    second = [str(turn["seat"]) if place == turn["events"][-1]["place"] else None for place in (1, 2, 3)]
    assert shown[1]["lines"] == [*shown[0]["lines"], second]
    assert [len(step["lines"]) for step in shown[1:38]] == [2] * 33 + [1] * 3 + [0]
    lays = Counter(turn["seat"] for turn in played["turns"] for event in turn["events"] if "lay" in event)
    assert shown[-1]["tiles"] == [1 + lays[seat] for seat in (1, 2, 3)]


def test_a_market_shows_what_is_taken_and_what_fills_the_gap(open_page):
    played, shown = steps_of(open_page, "orchards", 2)
    taken, new, _ = played["turns"][0]["events"]
    assert shown[0]["market"] == [[name, None] for name in played["market"]]
    assert [card for card in shown[1]["market"] if card[1]] == [
        [taken["take"], "taken"],
        [new["show"], "new"],
    ]


def test_it_steps_by_keys_buttons_and_slider_and_plays_by_itself(open_page):
    played, html = page_of_replay(load_game("carcassonne"), 0, 1)
    page = open_page(html, PHONE)
    page.clock.install()

    def after(action, *arguments):
        """Do something on the page, and return where its clock then says that the game is."""
        action(*arguments)
        return page.inner_text("#clock").partition(" of")[0].partition(" ·")[0]

    assert after(page.keyboard.press, "ArrowLeft") == "The deal"
    assert after(page.keyboard.press, "ArrowRight") == "Turn 1"
    assert after(page.click, "#forward") == "Turn 2"
    assert after(page.click, "#back") == "Turn 1"
    assert after(page.fill, "#slider", "40") == "Turn 40"
    assert after(page.press, "#slider", "ArrowRight") == "Turn 41"
    page.keyboard.press("p")
    page.clock.run_for(5000)
    paused = after(page.click, "#play")
    assert paused != "Turn 41"
    assert after(page.clock.run_for, 5000) == paused
    assert after(page.keyboard.press, "End") == "The end"
    assert f"After {played['result']['turns']} turns" in page.inner_text("#story")


def test_nothing_covers_a_phones_controls_however_far_it_is_scrolled(open_page):
    page = open_page(page_of_replay(load_game("rivers-roads-rails"), 0, 8)[1], PHONE)
    page.set_viewport_size({"width": PHONE, "height": 500})
    page.fill("#slider", "9")
    covered = page.evaluate(
        """() => Array.from({length: 40}, (_, count) => {
            scrollTo(0, 25 * count);
            const box = forward.getBoundingClientRect();
            return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) !== forward;
        })"""
    )
    assert page.evaluate("scrollY") > 800
    assert not any(covered)


def test_without_javascript_it_shows_the_final_table_the_colours_and_the_sums(open_page):
    played, html = page_of_replay(load_game("knots"), 0, 2)
    page = open_page(html, java_script_enabled=False)
    result = played["result"]
    assert page.locator(".tiles-layer use:visible").count() == result["tiles_laid"] + 1
    assert page.locator(".turns li").count() == result["turns"]
    assert page.locator(".score").all_inner_texts() == list(map(str, result["scores"]))
    assert (
        page.locator(".sum")
        .first.inner_text()
        .startswith(f"{result['ropes'][0]} ({played['colours'][0]} rope)")
    )
    assert not page.locator("#slider").is_visible()
