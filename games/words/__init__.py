"""What the site says of the game. The rules give codes and facts, and the sentences are here."""

from games.rules import Refused

__all__ = ["Refused"]
