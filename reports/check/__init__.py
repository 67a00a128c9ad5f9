"""What `check` shows."""
