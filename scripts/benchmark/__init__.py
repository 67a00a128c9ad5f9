"""The engine's speed against a C yardstick."""
