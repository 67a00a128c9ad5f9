"""`run`: a game's figures at each player count."""
