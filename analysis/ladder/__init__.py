"""`ladder` sets bots against each other."""
