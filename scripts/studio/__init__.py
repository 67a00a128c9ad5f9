"""The studio is a local server, the `actions/` that its page can ask for, and the `views/` that it shows."""
