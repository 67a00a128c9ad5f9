"""The bots. Each is a module whose `choose` returns a legal answer to `state.choice`.

The *mover* is the player in `state.seat`. A bot may read all of `PackedGame`, the table, the sizes of the
pile and hands, and its own hand and colour. It may read other hands only with `game.open_hands`, and other
colours only where `unseen.colours_are_public`.
"""
