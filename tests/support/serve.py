"""`zouave serve`, with two changes for tests that no setting can make."""

import re
import sys

from django.core.signals import request_started

from zouave_site.management.commands import serve

LOCAL_ENDPOINT = re.compile(r"http://127\.0\.0\.1:\d+/\w+")
COMMAND = (sys.executable, "-P", __file__)


class Command(serve.Command):
    def prepare(self):
        from django.contrib.contenttypes.models import ContentType

        from games.notices import push_service

        # It pushes to a service on loopback, and to no other.
        push_service.KNOWN_ENDPOINT = LOCAL_ENDPOINT
        # It outlasts a flush of the database, which gives the content types new ids.
        request_started.connect(lambda **_: ContentType.objects.clear_cache(), weak=False)


if __name__ == "__main__":
    Command().run_from_argv(["zouave", "serve", *sys.argv[1:]])
