from games.play import results

from . import notices, scoring

results.recorded.connect(scoring.score_run)

JOBS = [(notices.remind_due, 20)]
