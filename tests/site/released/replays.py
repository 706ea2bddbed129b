import hashlib
import json

from games.models import Game
from games.play import history
from games.play.table import Table
from games.rules.record import write_position


def replays():
    """Each begun game's last position, and a digest of all that it went through."""
    found = {}
    for game in Game.objects.exclude(started_at=None).order_by("pk"):
        positions = [write_position(moment.position) for moment in history.moments(game)]
        found[game.pk] = {
            "players": Table(game).names,
            "last": positions[-1],
            "all": hashlib.sha256(json.dumps(positions, sort_keys=True).encode()).hexdigest(),
        }
    return json.dumps(found)
