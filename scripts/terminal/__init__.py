"""This folder prints to the terminal."""
