"""Redraw the docs' pictures and a link's preview or, given a folder, put every page there."""

import io
import os
import sys
import time
from datetime import timedelta
from pathlib import Path
from unittest import mock

import django
from django.core.management import call_command
from django.template import Context, Template
from PIL import Image

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
PREVIEW = Path(__file__).parents[2] / "static" / "img" / "preview.png"
IN_THE_DOCS = [
    ("calling", "desktop"),
    ("circle", "phone"),
    ("case", "desktop"),
    ("health", "desktop"),
]


def main(folder=None):
    from tests.support.site import Site
    from tests.support.tour import set_the_scene

    from .driver import DESKTOP, PHONE, Browser, launch

    call_command("migrate", verbosity=0)
    pages = set_the_scene()
    sizes = {"desktop": DESKTOP, "phone": PHONE | {"device_scale_factor": 1 if folder else 2}}
    wanted = [(name, size) for name in pages for size in sizes] if folder else IN_THE_DOCS
    with Site() as site, launch({}) as chromium:
        browser = Browser(chromium, site)
        for name, size in wanted:
            page = browser.page(*pages[name], locale="en-GB", **sizes[size])
            page.keyboard.press("s")  # skips what was missed
            page.wait_for_timeout(0 if folder else 1000)
            path = Path(folder or PICTURES) / f"{name}-{size}.png"
            page.screenshot(path=path, full_page=bool(folder) or name == "case")
            page.context.close()
        if not folder:
            film_a_call(browser)
            picture_the_room(browser)
            draw_the_preview(browser)


def draw_the_preview(browser):
    page = browser.page(path="/today/", viewport={"width": 1200, "height": 630}, bypass_csp=True)
    picture = Template((Path(__file__).parent / "preview.html").read_text()).render(Context())
    page.evaluate("html => document.body.innerHTML = html", picture)
    page.wait_for_timeout(1000)  # for the art
    drawn = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    drawn.quantize(128, Image.Quantize.FASTOCTREE).save(PREVIEW, optimize=True)


def picture_the_room(browser):
    from games.lobby import seating
    from games.rooms import screens
    from tests.support.tables import do, gather, make_user, read, rigged, stack
    from zouave_site.accounts.models import User

    from .driver import wait_until_live

    host, *others = [*User.objects.order_by("pk")[:3], make_user("Mamie"), make_user("Hugo")]
    game = gather(host, *others)
    with rigged(stack("5S", "9C", "QD", "2C", "KH", "5D 6H 7S 3H", size=52)):
        seating.start(game.pk, host, fill=False)
    with mock.patch("games.play.bots.LIVE_PAUSE", timedelta()):
        for player in (host, *others[:-1]):
            do(game, player, "lift", "own")
        do(game, others[-1], "lift", "table:new", "table:0")
    screens.make_code(game.pk, host)
    page = browser.page(path="/screen/", viewport={"width": 1280, "height": 720})
    page.get_by_label("The code").fill(read(game).game.evening.code)
    page.keyboard.press("Enter")
    wait_until_live(page)
    page.screenshot(path=PICTURES / "screen-television.png")


def film_a_call(browser):
    from tests.support.tables import GLANCE, begin, do, stack
    from zouave_site.accounts.models import User

    from .driver import PHONE

    ann, ben, cy = User.objects.order_by("pk")[:3]
    User.objects.update(extra_time="none")
    game = begin(ben, ann, cy, deck=stack("10S", "JH QH 4D", "4C", "KS", size=52), **GLANCE)
    do(game, ben, "lift", "table:0", "own")
    page, frames, times = browser.at_table(ann, game, **PHONE), [], []
    for button, seconds in ((None, 1.2), ("#watch", 3.9), ("#call", 6.2)):
        if button:
            page.locator(button).tap()
        until = time.monotonic() + seconds
        while (now := time.monotonic()) < until:
            frames.append(Image.open(io.BytesIO(page.screenshot())))
            times.append(now)
    lengths = [round(1000 * (b - a)) for a, b in zip(times, [*times[1:], until], strict=True)]
    first, *rest = frames
    first.save(
        PICTURES / "call-phone.webp",
        save_all=True,
        append_images=rest,
        duration=lengths,
        quality=55,
    )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main(*sys.argv[1:])
