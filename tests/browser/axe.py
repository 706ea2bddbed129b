"""Checking a page's accessibility with axe."""

from axe_playwright_python.sync_playwright import Axe

from .driver import PHONE

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
RUN = """async ([part, rules]) => {
  for (const fade of document.getAnimations()) if (fade instanceof CSSTransition) fade.finish();
  const options = { runOnly: rules, resultTypes: ["violations"] };
  const { violations } = await axe.run(part ?? document, options);
  const found = violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id} at ${n.target[0]}`));
  return [found, document.documentElement.scrollWidth];
}"""


def phone_with_axe(browser, user=None, **options):
    page = browser.page(user, **PHONE, **options)
    page.add_init_script(Axe().axe_script)
    return page


def faults(page, *, part=None, dark_on=PHONE):
    """Of the page in light colours on its phone, and then in dark ones."""
    listed = []
    for scheme, device in (("light", PHONE), ("dark", dark_on)):
        _show(page, scheme, device)
        found, width = page.evaluate(RUN, [part, RULES])
        if width > device["viewport"]["width"]:
            found.append("it scrolls sideways")
        listed += [f"{scheme}: {fault}" for fault in found]
    _show(page, "light", PHONE)
    return listed


def _show(page, scheme, device):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(device["viewport"])
