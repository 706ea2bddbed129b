from games.play import results

from . import members, rounds, schedule

# In the order of their locks: a circle, and then its members.
results.recorded.connect(schedule.note_ending)
results.recorded.connect(members.note_absentees)

JOBS = [(rounds.deal_due, 10)]
