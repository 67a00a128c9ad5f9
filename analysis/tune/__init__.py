"""`tune` finds the deck nearest to the designer's that meets their targets."""
