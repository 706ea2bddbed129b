import pytest

from games.notices import news, push_service, sender
from games.notices.mail import send_letters
from games.play import reminders
from tests.support.receivers import MailServer, PushService, give_address
from tests.support.tweaks import LOCAL_ENDPOINT


@pytest.fixture
def smtp(settings):
    server = MailServer()
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.start()
    yield server
    server.stop()


@pytest.fixture
def mail(smtp, ann, ben, cy):
    """The mail server, with a verified address for each player."""
    for user in (ann, ben, cy):
        give_address(user)
    return smtp


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(push_service, "KNOWN_ENDPOINT", LOCAL_ENDPOINT)
    with PushService() as running:
        yield running


@pytest.fixture
def wait(time):
    """Let time pass, and then send what is due, as the server's background jobs would."""

    def wait(**length):
        time.passes(**length)
        sending = (send_letters, sender.send_mail, sender.send_pushes)
        for job in (reminders.look_at_due, *sending, news.sweep):
            while job():
                pass

    return wait
