"""How `greedy` tells what a move would pay without making it, which is four to ten times as quick as
`appraisal`.

This covers only the plainest scoring, as `packing/predictions.py` lists it. No new rule is to be added here.
"""
