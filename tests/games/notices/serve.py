"""`zouave serve`, but pushing to a service on loopback and to no other. No setting can do that."""

import re
import sys

from zouave_site.management.commands import serve

LOCAL_ENDPOINT = re.compile(r"http://127\.0\.0\.1:\d+/\w+")
COMMAND = (sys.executable, "-P", __file__)


class Command(serve.Command):
    def prepare(self):
        from games.notices import push_service

        push_service.KNOWN_ENDPOINT = LOCAL_ENDPOINT


if __name__ == "__main__":
    Command().run_from_argv(["zouave", "serve", *sys.argv[1:]])
