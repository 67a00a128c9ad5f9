"""Each command has a thin module here, which imports what is slow only when the command is called.

A command's docstring is its help.
"""
