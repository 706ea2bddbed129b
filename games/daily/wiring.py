from games.play import signals
from games.table.signals import drawing

from . import notices, overlay, scoring

signals.recorded.connect(scoring.score_run)

drawing.connect(overlay.overlay)

JOBS = [(notices.remind_due, 20)]
