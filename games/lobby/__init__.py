"""A table before its game: opening it, taking seats, and dealing."""
