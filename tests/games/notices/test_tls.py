import ssl

import pytest
from aiosmtpd.smtp import AuthResult

from games.models import Failure
from games.notices import mail
from games.notices.outbox import NotSent
from tests.support.receivers import MailServer
from tests.support.services import make_certificate
from zouave_site.config import environment


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"ann", b"12/3"), handled=False)


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_goes_over_tls_and_only_to_a_server_that_is_trusted(
    db, settings, monkeypatch, tmp_path, scheme
):
    certificate, key = make_certificate(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    secured = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},  # which means STARTTLS
    }
    server = MailServer(authenticator=check_password, auth_required=True, **secured[scheme])
    monkeypatch.setenv("EMAIL_URL", f"{scheme}://ann:12%2F3@localhost:{server.port}")
    for name, value in environment.mail().items():
        setattr(settings, name, value)
    server.start()
    try:
        with pytest.raises(NotSent):
            mail.send("ben@example.org", "Hello", "Text", "", {})
        assert "SSLCertVerificationError" in Failure.objects.get().error

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        mail.send("ben@example.org", "Hello", "Text", "", {})
    finally:
        server.stop()

    assert [sent["Subject"] for sent in server.mails] == ["Hello"]
