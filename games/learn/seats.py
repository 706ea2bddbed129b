"""Who sits at the learner's table."""

LEARNER = 0
NAMES = ("Cadet", "Amélie", "Bastien", "Colette")  # by seat; a table of three has the first three
