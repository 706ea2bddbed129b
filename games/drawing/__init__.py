"""Turning a view of the table into HTML. The live table, replays and lessons all draw here."""
