"""What a designer describes: edges, tiles, deck lists, rules and the built-in games."""
