"""Hypothesis strategies that draw a Case: a deck, with rules and a player count at which it can be played."""

from .formula_rules import board_cases, condition_cases, formula_cases, formula_mix_cases
from .plain import Case, cases
from .wider import fit_cases, goal_cases, hex_cases, match_list_cases, mixed_cases, supply_cases

__all__ = [
    "Case",
    "board_cases",
    "cases",
    "condition_cases",
    "fit_cases",
    "formula_cases",
    "formula_mix_cases",
    "goal_cases",
    "hex_cases",
    "match_list_cases",
    "mixed_cases",
    "supply_cases",
]
