"""The searches of `tune` and `suggest`: for tile counts, and for rules and tiles together."""
