"""The floor: the least that a Django and Channels site can do for a move, on stock parts."""
