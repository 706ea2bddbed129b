"""The lessons, the warm-up and the drill. None of them needs an account."""
