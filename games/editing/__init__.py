"""Changing a game's files as their author would: comments, order and unknown columns stay."""
