from games.table import signals

from . import flow

signals.opening.connect(flow.add_to_page)
