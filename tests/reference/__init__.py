"""A slow, obvious engine for the rules of play, which referees the kernel's games.

It imports nothing from the product and keeps no packed tables, so that the two cannot share a mistake.
`game` plays by the rules, and asks an agent for whatever they leave open: `referee` answers from a replay,
and `player` at random. `refusals` lists what cannot be played, and `strategies` draws what can.
`coverage` counts the rare things that games come to, so that a test can assert that it met them.
"""
