"""Going over a game: its replay, its story and its record."""
