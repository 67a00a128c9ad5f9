"""`python -m tilebalance` is the `tilebalance` command."""

from .scripts.cli import main

main()
