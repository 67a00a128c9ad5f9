"""Teaching the `trained` bot a game by self-play."""
