"""Redraw the pictures in the docs or, given a folder, put every page there at both sizes."""

import os
import sys
from pathlib import Path

import django
from django.core.management import call_command

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def main(folder=None):
    from tests.support.site import Site

    from .driver import DESKTOP, PHONE, Browser, launch
    from .tour import set_the_scene

    call_command("migrate", verbosity=0)
    pages = set_the_scene()
    sizes = {"desktop": DESKTOP, "phone": PHONE | {"device_scale_factor": 1 if folder else 2}}
    wanted = [("calling", "desktop"), ("placing", "phone"), ("case", "desktop")]
    if folder:
        wanted = [(name, size) for name in pages for size in sizes]
    with Site() as site, launch() as chromium:
        browser = Browser(chromium, site)
        for name, size in wanted:
            page = browser.page(*pages[name], locale="en-GB", **sizes[size])
            path = Path(folder or PICTURES) / f"{name}-{size}.png"
            page.screenshot(path=path, full_page=bool(folder) or name == "case")
            page.context.close()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main(*sys.argv[1:])
