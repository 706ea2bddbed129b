"""Keeping open pages up to date."""

from .publishing import publish, redraw, refresh_homes
from .rooms import frames_of

__all__ = ["frames_of", "publish", "redraw", "refresh_homes"]
