import pytest

from tests.support.receivers import MailServer
from tests.support.site import zouave

pytestmark = pytest.mark.own_site


class Listener(MailServer):
    async def handle_DATA(self, server, session, envelope):
        self.greeted_as = session.host_name
        return await super().handle_DATA(server, session, envelope)


@pytest.fixture
def listener():
    server = Listener()
    server.start()
    yield server
    server.stop()


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://cards.example.org", "cards.example.org"),
        ("http://127.0.0.1:8000", "[127.0.0.1]"),
        ("http://[::1]:8000", "[IPv6:::1]"),
    ],
)
def test_mail_goes_under_the_sites_own_name(listener, data, url, name):
    site = data | {"ZOUAVE_URL": url, "EMAIL_URL": f"smtp://127.0.0.1:{listener.port}"}

    sent = zouave("sendtestemail", "ann@example.org", ZOUAVE_MAIL_FROM="z@example.org", **site)

    assert sent.returncode == 0, sent.stderr
    assert listener.greeted_as == name
    assert listener.mails[0]["Message-ID"].endswith(f"@{name}>")
