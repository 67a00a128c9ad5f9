"""What `suggest` shows."""
