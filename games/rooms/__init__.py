"""Games in one room: no clock, a phone each, and a shared screen.

An `Evening` ties such a game to its rematches, and has their screens. A screen is a cookie. Its
socket asks again before each push which game it may see, so it follows a rematch with no reload,
and keeps its sound. A game that was abandoned is stored as void, with `called_off_because` set."""
