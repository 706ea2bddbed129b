"""What is kept of a line that somebody typed or pasted."""

import re
import unicodedata

# These draw nothing themselves, but say how the character before them is drawn. Persian, Sinhala,
# Mongolian and emoji are misspelt without them. They are joiners, variation selectors and tags.
SHAPERS = "\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef"
SHAPER = re.compile(f"[{SHAPERS}]")
# No ASCII character needs one, unless it is on a keycap emoji.
IDLE_SHAPERS = re.compile(f"(^|[\\s!-~])(?!\ufe0f\u20e3)[{SHAPERS}]+")
# Unicode counts these as letters and marks, though they draw nothing.
BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u3164\uffa0"
GAPS = re.compile(r"\s{2,}|[\t-\r\x1c-\x1f\x85\u2028\u2029]")


def line(text: str) -> str:
    """The text on one line, with no control characters or marks that could turn words around."""
    kept = "".join(c for c in text if c.isspace() or SHAPER.match(c) or _draws_something(c))
    return GAPS.sub(" ", IDLE_SHAPERS.sub(r"\1", kept)).strip()


def _draws_something(character: str) -> bool:
    return character not in BLANKS and unicodedata.category(character) not in ("Cc", "Cf", "Cs")
