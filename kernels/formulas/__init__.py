"""Running formulas. Any engine with goals has `measures`, and only one with FORMULAS has the rest.

To find what a formula gives: call `words.freeze_scores` once for the position, put a subject in focus with
`subjects` or `patterns`, and call `running.work_out` for each player.
"""
