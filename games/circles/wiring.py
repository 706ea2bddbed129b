from games.play import signals
from games.table.signals import drawing

from . import endings, overlay, rounds, seasons

signals.recorded.connect(endings.note_result)

drawing.connect(overlay.overlay)

JOBS = [(rounds.deal_due, 10), (seasons.attend_to_due, 10)]
