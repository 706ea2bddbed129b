"""A game in play: the one writer, and what it needs. It knows no feature."""
