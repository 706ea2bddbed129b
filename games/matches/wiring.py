from games.lobby.dealing import dealt
from games.play.signals import changed, finishing
from games.table.signals import drawing

from . import dealing, overlay

dealt.connect(dealing.deal_the_rest)
finishing.connect(dealing.end_if_last)
changed.connect(overlay.redraw_other_deals)
drawing.connect(overlay.overlay)
