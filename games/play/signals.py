"""What the game in play tells the features, which it cannot import. Each is sent with `table`."""

from django.dispatch import Signal

# The due time of a table whose game has not begun has come. The table is being edited.
due_unbegun = Signal()
# A deal has ended, and its result is about to be copied to its seats.
finishing = Signal()
# That result is stored, in the same transaction. `is_first` is false after a ruling changes it.
recorded = Signal()
# A change is committed. `homes` says whether a list of games would show it.
changed = Signal()
