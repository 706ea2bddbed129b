from games.table import signals

from . import flow

signals.rendering.connect(flow.add_to_page)
