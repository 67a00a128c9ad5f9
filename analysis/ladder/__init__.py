"""`ladder`: bots against each other."""
