"""How a bot values a move in any game: it makes the move by the real rules, looks, and takes it back.

What it looks at are the `features`, which come from running the game's own formulas on what the move changed.
Nothing here knows what any goal pays, so a new goal or a new word in a formula needs no code here.

A *subject* is what a source of points pays for: a network, or all of one player's tiles. A *contest* is a
source whose payments do not simply add up, because it pays only a player's best subject, or pays prizes.

- `outlook` notes what holds for a whole decision: how much of the game is left, and whose points are whose.
- `payoffs` runs a formula on a subject as it is and as it might become, and `prospects` makes rows of that.
- `subjects` and `contests` weigh those rows, and `position` weighs the scores, the hands and the open cells.
- `whole_goals` weighs the goals that need FORMULAS, such as cards and groups.
- `candidates` picks the moves to try, and `reach` lists the subjects that each may change.
- `trial` makes a move and weighs what it changed, and `search` does so for each answer to a choice.
- `lessons` writes down all the features of a position, for training.
"""
