"""Rules: their declarations and types, goals, settings, and the mixes that are refused."""
