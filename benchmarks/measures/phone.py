"""Opening a table in Chromium at 360 by 740, over HTTP/1.1 at 150 ms and 1.6 Mbit/s, until the
scripts that send a tap have run. The median of seven visits."""

import shutil
import statistics
from collections.abc import AsyncIterator

from playwright.async_api import Browser, async_playwright, expect

from benchmarks import load, scripts, seed
from benchmarks.report import Row, judged
from benchmarks.site import HOST
from games.rules import Call

PHONE = {"width": 360, "height": 740}
LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
# Modules run before DOMContentLoaded, so from then a tap on the table is sent by htmx.
PLAYABLE_AT = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd / 1000"
BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


async def measure(quick: bool) -> AsyncIterator[Row]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        yield Row("A table on a phone", "there is no Chromium on PATH", verdict="skipped")
        return
    [script] = scripts.ordinary(1)
    version = len(script.actions) // 2
    async with load.running() as zouave, async_playwright() as playwright:
        [(game_id, keys)] = await zouave.site.call(seed.tables, [(script, version)])
        address = f"http://{HOST}:{zouave.port}/games/{game_id}/"
        browser = await playwright.chromium.launch(executable_path=chromium)
        key = keys[next(act.seat for act in script.actions[version:] if not isinstance(act, Call))]
        visits = [await _visit(browser, address, key) for _ in range(2 if quick else 7)]
        await browser.close()
    cold, warm, size = map(statistics.median, zip(*visits, strict=True))
    kb = round(size / 1000)
    yield judged("Playable on a phone, cold", f"{cold:.2f} s", "at most 1.15 s", cold <= 1.15)
    yield judged("A table's page, cold", f"{kb} KB", "at most 85 KB", kb <= 85)
    yield Row("Playable on a phone, warm", f"{warm:.2f} s")


async def _visit(browser: Browser, address: str, key: str) -> tuple[float, float, int]:
    """Seconds with nothing cached, seconds on a second visit, and the first visit's bytes."""
    context = await browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True)
    await context.add_cookies([{"name": "sessionid", "value": key, "domain": HOST, "path": "/"}])
    page = await context.new_page()
    tools = await context.new_cdp_session(page)
    await tools.send("Network.enable")
    await tools.send("Network.emulateNetworkConditions", LINK)
    taken = []
    for _ in range(2):
        await page.goto(address, wait_until="networkidle")
        await expect(page.locator("#lift, .spot").first).to_be_enabled()
        taken.append((await page.evaluate(PLAYABLE_AT), await page.evaluate(BYTES)))
        await page.goto("about:blank")
    await context.close()
    (cold, size), (warm, _) = taken
    return cold, warm, size
