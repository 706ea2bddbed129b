"""What reaches a player away from the site is in their language, whoever caused it."""

from django.test import Client
from django.utils import translation

from tests.support.receivers import text_of
from zouave_site.accounts.models import User

from .scenes import zouave


def test_mail_and_push_go_in_their_readers_language(mail, service, wait, client_of, ann, ben, cy):
    User.objects.filter(pk=ann.pk).update(language="fr")
    User.objects.filter(pk=cy.pk).update(language="de")
    phone = service.phone().subscribe(client_of(cy))

    with translation.override("es"):
        zouave(ann, ben)
        zouave(cy, ben)
        wait(hours=1)

    [letter] = mail.to(ann)
    assert "Vous vous êtes fait pincer dans votre partie avec Ben" in letter["Subject"]
    assert '<html lang="fr"' in text_of(letter, "html")
    assert phone.titles == ["Du wurdest in deinem Spiel mit Ben erwischt"]


def test_a_reset_link_goes_in_its_accounts_language_whoever_asks(mail, wait, ann):
    User.objects.filter(pk=ann.pk).update(language="de")

    Client(headers={"Accept-Language": "fr"}).post(
        "/accounts/password/reset/", {"email": ann.email}
    )
    wait(seconds=1)

    assert "Passwort" in mail.subjects(ann)[0]
