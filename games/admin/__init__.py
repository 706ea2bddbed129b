from . import audit_trail, cases, games, house, players  # noqa: F401
from .site import desk

__all__ = ["desk"]
