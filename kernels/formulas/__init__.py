"""Formulas that see the table. Only an engine with FORMULAS has this code.

To find what a formula gives: call `words.freeze_scores` once for the position, put a subject in focus with
`subjects` or `patterns`, and call `running.work_out` for each player.
"""
