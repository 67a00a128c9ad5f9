"""What designers call the mechanisms that have another name here, and where the manual describes each."""

import re
from typing import NamedTuple


class Mechanism(NamedTuple):
    """A mechanism that designers look for under other names, and what to tell them."""

    called: str  # This pattern matches the name of a rule that does not exist.
    advice: str
    heading: str  # This is a heading in docs/rules.md.


MECHANISMS = (
    Mechanism(
        "meeple|worker|pawn|farmer|knight|claim", "Such pieces are followers, paid by goals", "Followers"
    ),
    Mechanism("^(target|win|winning|victory)_(score|points)|first_to", "That is points_to_win", "Ending"),
    Mechanism("^(max_|num_)?turns$|turn_limit|max_rounds", "That is rounds", "Ending"),
    Mechanism("(extra|another|bonus|second|free)_(turn|move)|_again", "That is again", "Conditions on moves"),
    Mechanism(
        "forced|compulsory|mandatory|must_(fill|place|play)", "That is must_lay", "Conditions on moves"
    ),
    Mechanism(
        "forbid|restrict|placement_rule|(can|cannot|may)_(place|play|touch)|(can|cannot)_lay",
        "That is may_lay",
        "Conditions on moves",
    ),
    Mechanism(
        "card|(secret|hidden|private|public)_(goal|objective|mission)",
        "Goals with card = true are dealt by shared_cards and secret_cards",
        "Cards",
    ),
    Mechanism(
        "^(map|layout|spaces|marks|outline)$|obstacle|printed|(special|bonus|blocked)_(space|cell|square)",
        "An outline, marked spaces and printed tiles are a board",
        "Boards",
    ),
    Mechanism("adjacen|neighbo|pattern|herd", "Goals may be about neighbours, groups and lines", "Goals"),
    Mechanism("majorit|control|prize|largest|longest", "Majorities and prizes are goals", "Goals"),
    Mechanism(
        "symbol|icon|crown|pennant|shield", "A symbol is a column that a goal's formula names", "Symbols"
    ),
    Mechanism("monaster|cloister|^sites?$", "A site is a column of the deck list, paid by a goal", "Sites"),
    Mechanism(
        "objective|mission|quest|farm|(end|final|area|region|loop|city|road|size|group)_?(game_)?(point|scor|bonus)",
        "Points for areas, symbols or the end of the game are goals",
        "Goals",
    ),
    Mechanism("^draft|turn_order", "A draft is draw = draft", "A draft"),
    Mechanism("display|face_?up|offer|^pool|tableau_row", "Face-up tiles are a market", "A market"),
    Mechanism(
        "(own|personal|player|private)_(table|board)|tableau|kingdom", "That is tables = own", "A table each"
    ),
    Mechanism("^hex|domino", "That is shape, which the deck list's columns show", "Shapes"),
    Mechanism("mismatch|free_placement|no_match|need_not", "That is loose, or must_match", "What fits"),
)


def mechanism_hint(name: str) -> str:
    """Return a sentence, with a leading space, on what an unknown rule's name may be after, or nothing."""
    for mechanism in MECHANISMS:
        if re.search(mechanism.called, name.lower().replace("-", "_")):
            return f" {mechanism.advice}: see '{mechanism.heading}' in the manual, docs/rules.md."
    return ""
