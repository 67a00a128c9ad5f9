"""What `ladder` shows."""
