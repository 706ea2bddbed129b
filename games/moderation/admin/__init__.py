"""The Django admin, where moderators rule and the host looks after the site."""

from . import cases, house, players, records  # noqa: F401  (each registers its pages)
