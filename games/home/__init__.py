"""The home page, and the flow through every game that waits for a player."""
