"""These are the actions that the page may ask for. Importing the modules fills the registry."""

from . import files, play, printing, reading, rules, studies, tiles
from .registry import perform

__all__ = ["files", "perform", "play", "printing", "reading", "rules", "studies", "tiles"]
