import re

from tests.support.reading import Reader
from tests.support.tour import players_pages, read_as

# A member of a circle may be "sitting out", which is plain English.
OUR_OWN = r"\b(sittings?(?! out)|(un)?veil\w*|snap|leisure|(un)?listed|glance)\b"
# Only the last one in is Zouaved. These are the ways in which it was said of a call.
OF_A_CALL = r"\b(is|are) Zouaved[!,]|\b(were|being|Times|that) Zouaved|\bZouaved( unfairly|!)"


def test_no_page_uses_a_word_that_is_meant_for_the_code(db):
    found = []
    for name, (user, address) in players_pages().items():
        text = " ".join(" ".join(Reader(read_as(user, address)).texts).split())
        assert "Zouave" in text, name
        for word in re.finditer(f"(?i:{OUR_OWN})|{OF_A_CALL}", text):
            found.append(f"{name}: …{text[max(word.start() - 30, 0) : word.end() + 30]}…")

    assert not found, "\n".join(found)
