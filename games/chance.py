"""The one source of chance for deals, seatings, ids and seeds."""

import secrets

dice = secrets.SystemRandom()


def new_seed() -> str:
    """128 bits that nobody can guess."""
    return dice.randbytes(16).hex()
