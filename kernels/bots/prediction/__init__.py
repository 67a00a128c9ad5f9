"""How `greedy` tells what a move would pay without making it: four to ten times as quickly as `appraisal`.

This covers only the plainest scoring, as `packing/predictions.py` lists it. No new rule is to be added here.

- `laying` and `choosing` find the best answer to each choice, and `candidates` picks the moves to weigh.
- `mobility` weighs what a move leaves to be played, and `prospects` what it does for the score.
- For that, `encounter` finds the networks that it would join. `lengths` weighs their lengths, `knots` their
  loose ends, and `networks` their goals, with what `outlook` expects and what `payoffs` remembers.

All of them work in the state's `Forecast`.
"""
