"""The benchmark measures the engine's speed against a C yardstick."""
