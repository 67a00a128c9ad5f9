"""`suggest` finds the smallest changes of rules and tiles that mend a game."""
