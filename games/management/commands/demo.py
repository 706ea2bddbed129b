"""`zouave demo`."""

import os
import tempfile
from typing import Any

from zouave_site.management.commands import serve

# Whatever would lead to a real site, its database or its players.
REAL_SITE = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_SETTINGS_MODULE")


class Command(serve.Command):
    help = "Serve a throwaway site with sample players, games and cases."

    def handle(self, *args: Any, **options: Any) -> None:
        for name in list(os.environ):
            if name in REAL_SITE or name.startswith("ZOUAVE_"):
                del os.environ[name]
        os.environ["ZOUAVE_COOKIE_PREFIX"] = "demo-"
        with tempfile.TemporaryDirectory(prefix="zouave-demo-") as folder:
            os.environ["ZOUAVE_DATA_DIR"] = folder
            super().handle(*args, **options)

    def prepare(self) -> None:
        from games.management import demo

        self.stdout.write("This site is thrown away when you stop it. Sign in as any of:")
        passwords = demo.fill_site() | demo.add_host()
        demo.fill_desk()
        roles = {demo.MODERATOR: "  (moderator)", demo.HOST: "  (host, at /admin/)"}
        for name, password in passwords.items():
            self.stdout.write(f"  {name:<5} {password}{roles.get(name, '')}")
