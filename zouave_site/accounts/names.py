"""What a player may be called, in any script, and when two names count as one."""

import hashlib
import re
import string
import unicodedata

from confusable_homoglyphs import categories
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, override

from . import look_alikes, typed

MAX_LENGTH = 24
TAKEN = gettext_lazy("That name is taken, or could pass for another player's. Choose another.")
PUNCTUATION = (
    " ._-'"
    "\u2010\u2013\u058a\u05be\u30a0"  # hyphens, with those of Armenian, Hebrew and Japanese
    "\u05f3\u05f4"  # Hebrew's geresh and gershayim
    "\u00b7\u2027\u30fb"  # the middle dots of Catalan, Chinese and Japanese
    "\u0f0b\u0f0d\u1361"  # what parts syllables in Tibetan, and words in Ethiopic
)
MAX_MARKS = 5  # on one letter, as in Burmese
# The bots' own names, in the order of their portraits. Seats store them, so none may change.
BOTS = (
    *("Amélie", "Bastien", "Colette", "Denis", "Elise", "Farid", "Gaston", "Hélène"),
    *("Idir", "Jules", "Karim", "Lucie", "Margot", "Nadia", "Octave", "Pauline"),
)
# Translators: Not shown. List what your translation calls those who are not players.
RESERVED_NAMES = gettext_noop(
    "clock, the clock, stand-in, you, nobody, host, the host, staff, Former player, "
    "a suspended player, guest, a guest, the guest"
)
# These are "you" in German and Spanish, but also common Chinese and Vietnamese names.
NOT_RESERVED = {"du", "tú"}
# Le Bot is a Breton surname and de Bot a Dutch one. The group is what comes before.
SURNAMED_BOT = re.compile(r"(.+) [ld]e[ -]?bot", re.IGNORECASE)
# Translators: Not shown. List the words for the site's staff. No name may begin or end with one.
STAFF_WORDS = gettext_noop("admin, admins, moderator, moderators, zouave, админ, модератор")
# Scripts that one language writes together, as in UTS #39.
WRITING_SYSTEMS = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})
# NFKC makes plain letters of wide and fancy ones. It would also respell the characters that this
# leaves out: an apostrophe, the raised letters of "Mª", and Armenian, Thai, Lao, Korean and kanji.
TO_NORMALISE = re.compile(
    "[^\u00b4\u00aa\u00ba\u02b0\u02b7\u207f\u0587\u0e33\u0eb3\u0edc\u0edd\u3131-\u3163\uf900-\ufaff]+"
)
APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u00b4", "'"))
# What one keyboard types where another types something else.
KEYBOARDS = str.maketrans(
    {
        **dict.fromkeys("\u02bb\u02bc\u05f3\ua78c", "'"),
        **dict.fromkeys("\u2010\u2013\u058a\u05be", "-"),
        "\u0131": "i",  # Turkish has it as the small letter of I
        **{"ş": "ș", "ţ": "ț"},  # Romanian
        **dict.fromkeys("\u06cc\u0649", "\u064a"),  # the yeh of Persian and of Egypt
        **{"\u06a9": "\u0643", "\u06c1": "\u0647"},  # Persian's kaf and Urdu's heh
        **{chr(0x6F0 + n): chr(0x660 + n) for n in range(10)},  # Persian's digits
    }
)
# Writers put in or leave out the vowel points of Hebrew and Arabic, and the dot of a Turkish İ.
OPTIONAL_MARKS = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]|(?<=i)\u0307"
)
WEB_ADDRESS = re.compile(
    r"^www\.|\.(com|net|org|info|biz|xyz|io|ru|co|uk|shop|site|top)$", re.IGNORECASE
)


def tidy(name: str) -> str:
    """The name with plain letters for fancy ones, and no invisible characters or spare spaces."""
    normal = TO_NORMALISE.sub(lambda run: unicodedata.normalize("NFKC", run[0]), typed.line(name))
    return " ".join(typed.line(normal).split())


def key(name: str) -> str:
    """Which player a name stands for. Keys are stored, so that of a valid name must not change."""
    return _plain(name).casefold()


def spelling(name: str) -> str:
    """The name's key, with the differences between keyboards folded away."""
    return OPTIONAL_MARKS.sub("", key(name).translate(KEYBOARDS))


def shapes(name: str) -> set[str]:
    """Two names that share a shape could pass for each other."""
    written = OPTIONAL_MARKS.sub("", _plain(name).translate(KEYBOARDS))
    return {look_alikes.as_written(written), look_alikes.as_spelt(spelling(name))}


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def shape_digests(name: str) -> set[str]:
    return set(map(digest, shapes(name)))


def rough_digests(name: str) -> set[str]:
    forms = (_plain(name), key(name), look_alikes.OVERLOOKED.sub("", spelling(name)))
    return {digest(look_alikes.roughly(form)) for form in forms}


def isolated(name: str) -> str:
    """Wrap a right-to-left name in marks that stop it reordering the sentence around it."""
    return f"\u2068{name}\u2069" if runs_right_to_left(name) else name


def runs_right_to_left(name: str) -> bool:
    return not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)


def validate_name(name: str) -> None:
    plain = _plain(name)
    if name != tidy(name) or not all(map(_is_allowed, plain)):
        raise ValidationError(_("A name may have letters, digits, spaces and . _ - ' only."))
    if not any(map(str.isalnum, look_alikes.OVERLOOKED.sub("", plain))):
        raise ValidationError(_("A name needs a letter or a digit."))
    kinds = "".join(unicodedata.category(c)[0] for c in unicodedata.normalize("NFD", plain))
    if re.search(f"(^|[^LM])M|M{{{MAX_MARKS + 1}}}", kinds):
        raise ValidationError(
            _("An accent needs a letter, and a letter takes %(count)d at most."),
            params={"count": MAX_MARKS},
        )
    scripts = categories.unique_aliases(plain) - {"COMMON", "INHERITED"}
    if len(scripts) > 1 and not any(scripts <= system for system in WRITING_SYSTEMS):
        raise ValidationError(_("A name cannot mix alphabets, or it could pass for another."))
    if WEB_ADDRESS.search(plain):
        raise ValidationError(_("A name cannot be a web address."))
    _refuse_the_sites_own(plain)


def _plain(name: str) -> str:
    letters = typed.SHAPER.sub("", typed.line(name)).translate(APOSTROPHES)
    return " ".join(unicodedata.normalize("NFKC", letters).split())


def _refuse_the_sites_own(name: str) -> None:
    if _passes_for_a_bot(name):
        raise ValidationError(_("That name could pass for a bot's. Choose one without “bot”."))
    words = _words(name)
    reserved = map(_blurred, set(_in_every_language(RESERVED_NAMES)) - NOT_RESERVED)
    is_reserved = _blurred(name.rstrip(string.digits)) in reserved
    # A staff word is found across spaces: "Ad Min" is refused, "Chad Min" is not.
    onwards = ["".join(words[start:]) for start in range(len(words))]
    staff = tuple(map(_bare, _in_every_language(STAFF_WORDS)))
    is_staff = any(w.startswith(staff) for w in onwards) or any(w.endswith(staff) for w in words)
    if is_reserved or is_staff:
        raise ValidationError(_("That name could pass for the site's own. Choose another."))


def _passes_for_a_bot(name: str) -> bool:
    if surnamed := SURNAMED_BOT.fullmatch(name):
        return _bare(surnamed[1]) in map(_bare, BOTS) or _passes_for_a_bot(surnamed[1])
    as_one = [_bare(part.strip(string.digits)) for part in (*_parts(name), *name.split())]
    return "bot" in (*_words(name), *as_one) or _bare(name) in (_bare(f"Bot {b}") for b in BOTS)


def _parts(name: str) -> list[str]:
    return re.split(f"[{re.escape(PUNCTUATION)}]", name)


def _words(name: str) -> list[str]:
    return [_bare(word.strip(string.digits)) for part in _parts(name) for word in _humps(part)]


def _in_every_language(words: str) -> list[str]:
    found = []
    for language, _name in settings.LANGUAGES:
        with override(language):
            found += _(words).split(", ")
    return found


def _humps(word: str) -> list[str]:
    """Split a word at its capitals: "BotAnn" gives "Bot" and "Ann"."""
    return "".join(
        f" {c}" if c.isupper() and (before.islower() or after.islower()) else c
        for before, c, after in zip(f" {word}", word, f"{word[1:]} ", strict=False)
    ).split()


def _blurred(word: str) -> str:
    """A looser shape, for the site's own words: here an i passes for an l."""
    return look_alikes.as_written(word).replace("i", "l")


def _bare(word: str) -> str:
    """The word blurred and without accents, so that none can disguise "admin" or "bot"."""
    return "".join(c for c in _blurred(word) if not unicodedata.combining(c))


def _is_allowed(character: str) -> bool:
    kind, code = unicodedata.category(character), ord(character)
    # Small capitals and the like, which spell no language and imitate every Latin name.
    is_phonetic = (kind == "Ll" and "SMALL CAPITAL" in unicodedata.name(character, "")) or (
        0x1D00 <= code <= 0x1DBF
    )
    is_overlay = 0x334 <= code <= 0x338  # a loose stroke, which some fonts hide in its letter
    is_writing = kind in ("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Nd")
    return character in PUNCTUATION or (is_writing and not is_phonetic and not is_overlay)
