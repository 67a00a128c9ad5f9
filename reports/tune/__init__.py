"""What `tune` shows."""
