"""`python -m tilebalance` is the `tilebalance` command."""

from .scripts.launch import main

main()
