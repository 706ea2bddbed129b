"""Circles: a family or a club, with its members, its rounds and its standings."""
