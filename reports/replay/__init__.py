"""What `replay` shows."""
