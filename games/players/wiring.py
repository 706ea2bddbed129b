from games.table.signals import drawing
from zouave_site.accounts import zones

from . import counting, preferences, ratings

drawing.connect(ratings.overlay)
zones.moved.connect(preferences.retime_notices)

JOBS = [(ratings.update, 2), (counting.count_due, 1)]
