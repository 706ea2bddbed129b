"""Who sits at the learner's table."""

from games.table.sitters import Sitter

LEARNER = 0
NAMES = ("Cadet", "Amélie", "Bastien", "Colette")  # by seat; a table of three has the first three
SITTERS = tuple(map(Sitter, NAMES, ("portrait-drummer", "bot-0", "bot-1", "bot-2")))
