from zouave_site.accounts import zones

from . import figures, preferences, ratings

zones.moved.connect(preferences.retime_notices)

JOBS = [(ratings.update, 2), (figures.count_due, 1)]
