"""Game files and deck lists on disk: loading them, `init`, and writing them."""
