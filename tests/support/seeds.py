"""Chance, made the same on every run. The variable SEED chooses another run."""

import os
import secrets
from random import Random

from games.chance import dice

SEED = os.environ.get("SEED", "1860")


def fix(patch, seed):
    """Seed the game's dice, and return them. Tokens and keys have dice of their own, since a page
    that reloads by itself must not change the next deal."""
    games, tokens = Random(f"games {seed}"), Random(f"tokens {seed}")
    for name in ("random", "getrandbits", "randbytes"):
        patch(dice, name, getattr(games, name))
    patch(secrets, "choice", tokens.choice)
    patch(secrets, "token_bytes", tokens.randbytes)
    return games
