"""Today's deal: one game a day, the same for everyone. A run at it is an ordinary glance game."""
