from . import clock, outages, reminders

JOBS = [(clock.tick, 0.2), (outages.keep_beating, 0.5), (reminders.look_at_due, 5)]
