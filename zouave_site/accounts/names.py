"""What a player may be called."""

import hashlib
import re
import unicodedata

from django.core.exceptions import ValidationError

MAX_LENGTH = 24
FORMER_PLAYER = "Former player"
# The site uses these words for those who are not players.
RESERVED = {"admin", "clock", "theclock", "moderator", "amoderator", "standin", "you", "nobody"}
LOOK_ALIKES = str.maketrans("0øØ", "ooO")


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).replace("\u2019", "'").split())


def key(name: str) -> str:
    """Two names with one key are the same name."""
    return tidy(name).casefold()


def digest(name: str) -> str:
    return hashlib.sha256(key(name).encode()).hexdigest()


def validate_name(name: str) -> None:
    # One alphabet, so that no letter can pass for another.
    if not all(_is_letter(c) or c in "0123456789 ._-'" for c in name):
        raise ValidationError("A name may have Latin letters, digits, spaces and . _ - ' only.")
    if not any(c.isalnum() for c in name):
        raise ValidationError("A name needs a letter or a digit.")
    plain = unicodedata.normalize("NFKD", name.translate(LOOK_ALIKES))
    plain = plain.encode("ascii", "ignore").decode()
    words = re.findall("[a-z]+", plain.lower())
    humps = re.findall("[A-Z][a-z]+|[a-z]+|[A-Z]+(?![a-z])", plain)
    letters = "".join(words)
    if "bot" in (letters, *words, *map(str.lower, humps)):
        raise ValidationError("That name could pass for a bot's. Choose one without “bot”.")
    if letters in RESERVED or letters == key(FORMER_PLAYER).replace(" ", ""):
        raise ValidationError("The site itself uses that name. Choose another.")


def _is_letter(character: str) -> bool:
    name = unicodedata.name(character, "")
    return name.startswith(("LATIN SMALL LETTER", "LATIN CAPITAL LETTER")) and (
        ord(character) < 0x250 or 0x1E00 <= ord(character) <= 0x1EFF  # not the phonetic ones
    )
