from games.play import signals
from games.table.signals import drawing

from . import members, overlay, rounds, schedule

# In the order of their locks: a circle, and then its members.
signals.recorded.connect(schedule.note_ending)
signals.recorded.connect(members.note_absentees)

drawing.connect(overlay.overlay)

JOBS = [(rounds.deal_due, 10)]
