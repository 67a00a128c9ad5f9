"""What `check` warns of, found without playing."""
