"""A prototype's board and cards, measured and read as they would be on paper."""

from pathlib import Path

import pytest
from scipy import ndimage

from tests.marsh import CARDS, MARSH
from tests.reports.print.conftest import PAPER_LEVEL, PIXELS


def test_the_board_comes_in_pieces_at_true_size_and_then_the_cards(printed):
    prototype = printed(str(MARSH))
    assert [prototype[key] for key in ("tiles", "boards", "cards", "pages")] == [35, 1, 5, 7]
    assert "Open the table" not in prototype.text()
    assert "next_to: what is in the brackets" in prototype.text()
    assert "Cut out its 2 pieces" in prototype.text(3)
    for page, columns in ((4, 4), (5, 2)):
        [(down, across)] = prototype.boxes(page)
        assert (across.stop - across.start) / PIXELS == pytest.approx(columns * 45, abs=1)
        assert (down.stop - down.start) / PIXELS == pytest.approx(5 * 45, abs=1)
    assert "gold quiet reeds gold" in prototype.text(4)
    assert all(card.capitalize() in prototype.text(6) for card in CARDS)
    assert "Huts At the end, a player's tiles earn 3 × hut." in prototype.text(6)


def test_each_player_gets_every_space_of_a_board_of_hexagons(printed):
    Path("deck.csv").write_text("name,count,side1,side2,side3,side4,side5,side6\nend,6,path,,,,,\n")
    board = "\\n".join([". . . . .", ". . @ . .", ". . . . .", ". . . . .", "# . . . #"])
    settings = [f"board={board}", "tables=own", "players=2", "hand=1"]
    prototype = printed("deck.csv", "--tile", "60mm", *(f"--set={setting}" for setting in settings))
    spaces = 0
    for page in range(len(prototype.document)):
        if "piece " in prototype.text(page):
            patches, count = ndimage.label(prototype.pixels(page).min(axis=2) > PAPER_LEVEL)
            areas = ndimage.sum_labels(patches > 0, patches, range(1, count + 1)) / PIXELS**2
            spaces += sum(area == pytest.approx(60**2 * 3**0.5 / 2, rel=0.1) for area in areas)
    assert spaces == 2 * 23


def test_only_a_board_or_card_that_differs_is_printed_again(printed):
    changes = printed(str(MARSH), "--set", "goals.huts.points=hut", "--changes-from", str(MARSH))
    assert [changes[key] for key in ("tiles", "boards", "cards")] == [0, 0, 1]
    assert "Cards to take out: Huts. Cards to add: Huts." in changes.text()
    changes = printed(str(MARSH), "--set", "board=. [old_mill] gold", "--changes-from", str(MARSH))
    assert [changes[key] for key in ("tiles", "boards", "cards")] == [0, 1, 0]
