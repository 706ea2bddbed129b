"""What a player may be called, in any script, and when two names count as one."""

import hashlib
import re
import unicodedata
from functools import cache

from confusable_homoglyphs import categories, utils
from django.core.exceptions import ValidationError

MAX_LENGTH = 24
FORMER_PLAYER = "Former player"
TAKEN = "That name is taken, or could pass for another player's. Choose another."
PUNCTUATION = " ._-'\u00b7\u30fb"  # the last two are the middle dots of Catalan and Japanese
MAX_MARKS = 5  # on one letter, as in Burmese
BOTS = [
    f"Bot {name}"
    for name in (
        *("Amélie", "Bastien", "Colette", "Denis", "Elise", "Farid", "Gaston", "Hélène"),
        *("Idir", "Jules", "Karim", "Lucie", "Margot", "Nadia", "Octave", "Pauline"),
    )
]
# The site uses these for those who are not players.
RESERVED_NAMES = (
    *("clock", "the clock", "stand-in", "you", "nobody", "host", "the host", "staff"),
    *(FORMER_PLAYER, "a suspended player"),
)
STAFF_WORDS = ("admin", "admins", "moderator", "moderators", "zouave", "админ", "модератор")
# Scripts that one language writes together, as in UTS #39.
WRITING_SYSTEMS = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})
# Unicode counts these as letters and marks, though they draw nothing.
BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# What a reader overlooks: a stroke through a letter, the dot that an i has anyway, and the line
# that only stretches an Arabic word.
OVERLOOKED = re.compile(f"[{re.escape(PUNCTUATION)}\u0307\u0334-\u0338\u0640]")
# Some Cyrillic small letters have the shapes of Latin capitals, and Unicode stops short of that.
SMALL_CAPITALS = str.maketrans("\u0299\u029c\u0138\u028d\u1d1b", "bhkmt")
WEB_ADDRESS = re.compile(
    r"^www\.|\.(com|net|org|info|biz|xyz|io|ru|co|uk|shop|site|top)$", re.IGNORECASE
)


def tidy(name: str) -> str:
    """Without the invisible marks that keyboards and pasting add."""
    visible = "".join(c for c in BLANK.sub("", name) if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).replace("\u2019", "'").split())


def key(name: str) -> str:
    """Two names with one key are the same name, and sign in to the same account."""
    return tidy(name).casefold()


def shape(name: str) -> str:
    """Two names with one shape could pass for each other."""
    # A capital and its small letter can have different look-alikes, so both are folded.
    folded = _skeleton(_skeleton(tidy(name)).translate(SMALL_CAPITALS).casefold()).casefold()
    return OVERLOOKED.sub("", folded).replace("i", "l").replace("vv", "w")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def shape_digests(name: str) -> set[str]:
    """Of the name as it is written, and in small letters, whose look-alikes may be others."""
    return {digest(shape(name)), digest(shape(key(name)))}


def isolated(name: str) -> str:
    """For a sentence, whose order a name that runs from right to left would upset."""
    return f"\u2068{name}\u2069" if runs_right_to_left(name) else name


def runs_right_to_left(name: str) -> bool:
    return not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)


def validate_name(name: str) -> None:
    if name != tidy(name) or not all(map(_is_allowed, name)):
        raise ValidationError("A name may have letters, digits, spaces and . _ - ' only.")
    if not any(c.isalnum() for c in name):
        raise ValidationError("A name needs a letter or a digit.")
    kinds = "".join(unicodedata.category(c)[0] for c in unicodedata.normalize("NFD", name))
    if re.search(f"(^|[^LM])M|M{{{MAX_MARKS + 1}}}", kinds):
        raise ValidationError(f"An accent needs a letter, and a letter takes {MAX_MARKS} at most.")
    scripts = categories.unique_aliases(name) - {"COMMON", "INHERITED"}
    if len(scripts) > 1 and not any(scripts <= system for system in WRITING_SYSTEMS):
        raise ValidationError("A name cannot mix alphabets, or it could pass for another.")
    if WEB_ADDRESS.search(name):
        raise ValidationError("A name cannot be a web address.")
    _refuse_the_sites_own(name)


def _refuse_the_sites_own(name: str) -> None:
    words = {_bare(word) for word in (name, *_words(name))}
    if words.intersection(map(_bare, ("bot", *BOTS))):
        raise ValidationError("That name could pass for a bot's. Choose one without “bot”.")
    is_reserved = _bare(name.rstrip("0123456789")) in map(_bare, RESERVED_NAMES)
    staff = tuple(map(_bare, STAFF_WORDS))
    if is_reserved or any(word.startswith(staff) or word.endswith(staff) for word in words):
        raise ValidationError("That name could pass for the site's own. Choose another.")


def _words(name: str) -> list[str]:
    """Those of "BotAnn 2" are "BotAnn", "Bot", "Ann" and "2"."""
    parts = re.split(f"[{re.escape(PUNCTUATION)}]", name)
    humps = "".join(
        f" {c}" if c.isupper() and (before.islower() or after.islower()) else c
        for before, c, after in zip(f" {name}", name, f"{name[1:]} ", strict=False)
    )
    return [*parts, *(part.strip("0123456789") for part in parts), *re.split(r"[\W_]", humps)]


def _bare(word: str) -> str:
    return "".join(c for c in shape(word) if not unicodedata.combining(c))


def _is_allowed(character: str) -> bool:
    kind, code = unicodedata.category(character), ord(character)
    # Small capitals and the like, which spell no language and imitate every Latin name.
    is_phonetic = (kind == "Ll" and "SMALL CAPITAL" in unicodedata.name(character, "")) or (
        0x1D00 <= code <= 0x1DBF
    )
    is_writing = kind in ("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Nd")
    return character in PUNCTUATION or (is_writing and not is_phonetic)


def _skeleton(text: str) -> str:
    """As in UTS #39: each character gives way to the one that stands for all its look-alikes."""
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", decomposed.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists a prototype for each look-alike, and all the look-alikes of a prototype.
    Its `confusables` module would keep that table, of 10 MB, for good."""
    alike = {  # it writes a right-to-left character between two left-to-right marks
        text.strip("\u200e"): [glyph["c"].strip("\u200e") for glyph in glyphs]
        for text, glyphs in utils.load("confusables.json").items()
    }
    prototypes = {}
    for text, (first, *others) in alike.items():
        if len(text) == 1 and not others:
            is_pair = len(first) == 1 and len(alike[first]) == 1
            prototypes[ord(text)] = min(text, first) if is_pair else first
    return prototypes
