"""The search for tile counts that meet targets."""
