"""What the page may ask for. Importing these modules fills the registry."""

from . import files, play, reading, rules, studies, tiles
from .registry import perform

__all__ = ["files", "perform", "play", "reading", "rules", "studies", "tiles"]
