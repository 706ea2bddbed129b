from games.lobby.dealing import dealt
from games.play.signals import finishing
from games.table.signals import drawing

from . import dealing, overlay

dealt.connect(dealing.deal_the_rest)
finishing.connect(dealing.end_if_last)
drawing.connect(overlay.overlay)
