"""What `sweep` shows."""
