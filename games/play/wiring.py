from games.notices import outbox

from . import clock, outages, reminders

outbox.packing.connect(reminders.announce_early)

JOBS = [(clock.tick, 0.2), (outages.keep_beating, 0.5), (reminders.look_at_due, 5)]
