import re

from .tour import players_pages, visit

# A member of a circle may be "sitting out", which is plain English.
OUR_OWN = r"\b(sittings?(?! out)|(un)?veil\w*|snap|leisure|(un)?listed|glance)\b"
# Only the last one in is Zouaved. These are the ways in which it was said of a call.
OF_A_CALL = r"\b(is|are) Zouaved[!,]|\b(were|being|Times|that) Zouaved|\bZouaved( unfairly|!)"
# With what is folded away, what is only spoken, and the scenes that have yet to be played.
READ = """() => {
  const read = (root) => [...root.querySelectorAll(":not(script)")].flatMap((element) => [
    ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ...["aria-label", "title", "alt"].map((name) => element.getAttribute(name) ?? ""),
    ...(element instanceof HTMLTemplateElement ? read(element.content) : []),
  ]);
  return read(document).join(" ").replace(/\\s+/g, " ");
}"""


def test_no_page_uses_a_word_that_is_meant_for_the_code(browser):
    page, found = browser.page(java_script_enabled=False), []
    for name, (user, address) in players_pages().items():
        visit(browser, page, user, address)
        text = page.evaluate(READ)
        assert "Zouave" in text, name
        for word in re.finditer(f"(?i:{OUR_OWN})|{OF_A_CALL}", text):
            found.append(f"{name}: …{text[max(word.start() - 30, 0) : word.end() + 30]}…")

    browser.errors[:] = [error for error in browser.errors if "status of 40" not in error]
    assert not found, "\n".join(found)
