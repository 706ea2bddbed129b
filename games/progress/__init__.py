"""How a player is getting on. `figures` reads one game, `counting` adds that to its players'
months, and `report` and `charts` show those."""
