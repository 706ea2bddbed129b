"""Lessons, a first game and a drill. They need no account, and the server keeps nothing of them."""
