"""The names of kinds, rows and goals, as a formula or a board writes them."""


def named_by(written, names):
    """Return those of `names` that any of the `written` names means. "_" stands for itself or a space."""
    return {name for name in names if any(_means(word, name) for word in written)}


def _means(word, name):
    """Return whether the word spells this name."""
    if len(word) != len(name):
        return False
    return all(pair[0] == pair[1] or pair == ("_", " ") for pair in zip(word, name, strict=True))
