from django.contrib.auth.hashers import Argon2PasswordHasher


class CheapArgon2(Argon2PasswordHasher):
    """It is still Argon2, so a server on the real settings can check what it has hashed."""

    memory_cost = 8
    parallelism = 1
