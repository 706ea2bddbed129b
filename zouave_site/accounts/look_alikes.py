"""The shapes of a name: what is left of it once a reader has overlooked what they might."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs import utils

YOD = "\u05d9"
# Unicode lists these as look-alikes, but they tell common names apart for those who read them:
# Hebrew's yod and final nun, Armenian's za, Persian's peh, the Arabic zero, and five Thai letters.
DISTINCT = f"{YOD}\u05df\u0566\u067e\u0660\u0e0b\u0e14\u0e15\u0e17\u0e21"
# Some Cyrillic small letters have the shapes of Latin capitals, and Unicode stops short of that.
SMALL_CAPITALS = str.maketrans("\u0299\u029c\u0138\u028d\u1d1b", "bhkmt")
LIKE_A_YOD = re.compile("(?<=[\u05d0-\u05ea])['\u02b9-\u02cb]")  # an apostrophe, in Hebrew
LIKE_A_FULL_STOP = re.compile(r"(?<!\d)\u0660+")  # an Arabic zero, outside a number
OVERLOOKED = re.compile(
    "[ ._'\\-\u00b7\u0f0b\u0f0d\u1361\u2027\u30a0\u30fb]"  # punctuation
    "|[\u02b9-\u02ff\u0559\u2e2f\ua4f8-\ua4fd\ua67f\ua717-\ua71f\ua788]"  # letters like specks
    "|\u0640"  # the line that only stretches an Arabic word
    "|(?<=[ijl])\u0307+"  # the dot that an i has anyway
    "|([\u0300-\u036f])(?=\\1)"  # an accent that is drawn over its twin
)


def as_written(name: str) -> str:
    """The shape of a name with its capitals. A capital I, a small l and a 1 are one stroke, read by
    its neighbours: "lan" reads as Ian and "AIice" as Alice, while Ian and Lan stay two names."""
    strokes = _skeleton(LIKE_A_YOD.sub(YOD, LIKE_A_FULL_STOP.sub(".", name)))
    return _fold(re.sub("[^ ._-]+", lambda word: _read_strokes(word[0]), strokes))


def as_spelt(spelling: str) -> str:
    """The shape of a name in small letters, where an i is an i and an l is an l."""
    return _fold(_skeleton(re.sub("(?<=[a-z])1(?=[a-z])", "i", spelling)))


def roughly(name: str) -> str:
    """The shape by which 1.2.0 retired a deleted player's name. It takes even Kai for Kal. Only
    its digests remain of those names, so it must never change."""
    every = _prototypes()
    folded = _skeleton(_skeleton(name, every).translate(SMALL_CAPITALS).casefold(), every)
    letters = re.sub("[ ._'\\-\u00b7\u30fb\u0307\u0334-\u0338\u0640]", "", folded.casefold())
    return letters.replace("i", "l").replace("vv", "w")


def _read_strokes(word: str) -> str:
    # A stroke is a capital I at the start of a word, and in a word of capitals.
    others = word.replace("l", "")
    if others.isupper() and sum(map(str.isupper, others)) > 1:
        return word.replace("l", "i")
    return re.sub(r"^l(?=\D)", "i", word)


def _fold(skeleton: str) -> str:
    # A capital and its small letter can have different look-alikes, so both are folded.
    folded = _skeleton(skeleton.translate(SMALL_CAPITALS).casefold()).casefold()
    return OVERLOOKED.sub("", folded).replace("vv", "w")


def _skeleton(text: str, prototypes: dict[int, str] | None = None) -> str:
    """Replace each character with the one that stands for all its look-alikes, as in UTS #39."""
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", decomposed.translate(prototypes or _mistakable()))


@cache
def _mistakable() -> dict[int, str]:
    return {
        code: prototype
        for code, prototype in _prototypes().items()
        if chr(code) not in DISTINCT and not OVERLOOKED.match(chr(code))
    }


@cache
def _prototypes() -> dict[int, str]:
    """The prototype of each look-alike. The library lists them both ways round, and its
    `confusables` module would keep that table, of 10 MB, for good."""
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
