"""Matches: three ordinary games that are dealt together, and have one result.

A `Match` row ties them. Its id is the first deal's, which was the waiting table and holds the talk
and the rematch. The core treats any game as one or more deals, through `Game.all_deals`."""
