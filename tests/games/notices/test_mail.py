import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.test import Client
from django.urls import reverse

from games.models import Inbox, Letter, Medium, Notice
from games.moderation.admin import health
from games.notices import outbox, reach, sender
from games.notices.mail import send_letters, unsubscribe_url
from games.play import reminders
from games.play.notices import Turn
from tests.support.receivers import give_address, text_of
from tests.support.tables import PASSWORD, make_user

from .scenes import turn_of, zouave


def link_in(mail):
    return re.search(r"http://testserver(\S+)", text_of(mail))[1]


def sign_up(client, name="Dee", email="dee@example.org"):
    form = {"username": name, "password1": PASSWORD, "email": email}
    return client.post(reverse("account_signup"), form)


def test_mail_goes_to_verified_addresses_only(smtp, wait, ann, ben):
    give_address(ben, verified=False)
    turn_of(ben, after=ann)
    wait(minutes=3)
    assert smtp.mails == []
    assert not Notice.objects.exists()


def test_a_dead_mail_server_loses_nothing_and_holds_up_no_push(
    mail, service, wait, client_of, ann, ben
):
    phone = service.phone().subscribe(client_of(ann))
    mail.stop()
    zouave(ann, ben)
    for _ in range(24):
        wait(hours=2)
    assert len(phone.pushes) == 1

    mail.start()
    wait(hours=1)
    wait(hours=1)

    assert mail.subjects(ann) == ["You were caught in your game with Ben"]


def test_tries_come_further_and_further_apart(mail, wait, caplog, ann, ben):
    mail.refuse_mail = "451 Not now"
    turn_of(ben, after=ann)
    tried_at = []
    for minute in range(1, 20):
        caplog.clear()
        wait(minutes=1)
        tried_at += [minute] * len(caplog.records)
    assert tried_at == [3, 4, 6, 10, 18]


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("550 5.1.1 No such user", False),
        ("556 5.1.10 That domain takes no mail", False),
        ("554 5.7.1 Relay denied", True),
        ("550 relay not permitted", True),
        ("550 Sender verify failed", True),
        ("553 5.1.8 The sender's domain does not exist", True),
        ("552 5.2.2 Mailbox full", True),
        ("450 Later", True),
    ],
)
def test_only_an_address_that_does_not_exist_is_given_up(mail, wait, ann, ben, reply, kept):
    mail.refuse_address = reply
    turn_of(ben, after=ann)
    wait(minutes=3)
    assert ben.notices.exists() == kept


@pytest.mark.parametrize(
    ("step", "reply", "is_failing"),
    [
        ("refuse_address", "552 5.2.2 Mailbox full", False),
        ("refuse_address", "452 4.2.2 Over quota", False),
        ("refuse_address", "552 Over quota", False),
        ("refuse_address", "450 4.1.2 Domain not found", False),
        ("refuse_mail", "552 5.2.2 Mailbox full", False),
        ("refuse_address", "554 5.7.1 Relay denied", True),
        ("refuse_address", "452 4.3.1 The disk is full", True),
        ("refuse_mail", "554 5.7.1 Spam", True),
    ],
)
def test_one_mailboxs_trouble_is_not_the_sites(mail, wait, ann, ben, step, reply, is_failing):
    setattr(mail, step, reply)
    turn_of(ben, after=ann)
    wait(minutes=3)

    [sign] = [sign for sign in health.signs() if sign.name == Medium.MAIL.label]
    assert (outbox.is_failing(Medium.MAIL), bool(sign.cure)) == (is_failing, is_failing)
    assert f"code {reply[:3]}" in sign.state
    setattr(mail, step, None)
    wait(minutes=1)
    assert len(mail.to(ben)) == 1


def test_one_players_failure_stops_nobody_elses_mail(mail, wait, monkeypatch, ann, ben, cy):
    words = Turn.words
    monkeypatch.setattr(Turn, "words", lambda turn: words(turn) if turn.user == cy else 1 / 0)
    turn_of(ben, after=ann)
    turn_of(cy, after=ann)
    wait(minutes=3)
    assert [sent["To"] for sent in mail.mails] == [cy.email]
    assert ben.notices.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("what", ["notice", "letter"])
def test_a_second_server_leaves_alone_what_the_first_is_sending(mail, wait, client, ann, ben, what):
    found = []

    def second_server():
        send_letters()
        sender.send_mail()
        # The row is not yet done, and this write shows that nothing is locked.
        found.append(ben.notices.filter(medium="mail").update(pushed_to=[]))
        found.append(ben.letters.update(failures=0))
        connections.close_all()

    if what == "notice":
        turn_of(ben, after=ann)
    else:
        client.post(reverse("account_reset_password"), {"email": ben.email})
    mail.meanwhile = second_server
    wait(minutes=3)
    wait(minutes=10)

    assert sum(found) == 1
    assert len(mail.to(ben)) == 1


@pytest.mark.django_db(transaction=True)
def test_servers_that_race_send_each_turn_once(smtp, time, ann):
    players = [make_user(f"Player{number}") for number in range(8)]
    for player in players:
        give_address(player)
        turn_of(player, after=ann)
    time.passes(minutes=3)

    def server(number):
        try:
            reminders.look_at_due()
            sender.send_mail()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(3) as servers:
        list(servers.map(server, range(3)))

    assert [len(smtp.to(player)) for player in players] == [1] * len(players)
    assert not Notice.objects.filter(medium="mail").exists()


def test_what_a_dead_server_had_taken_is_sent_by_another(mail, wait, time, ann, ben):
    game = turn_of(ben, after=ann)
    Inbox.objects.create(user=ben, medium="mail", taken_until=game.moved_at + outbox.TAKEN_FOR)
    wait(minutes=4)
    assert mail.mails == []
    wait(minutes=1)
    assert len(mail.to(ben)) == 1


def test_one_click_unsubscribes_with_no_cookie(mail, wait, ann, ben):
    turn_of(ben, after=ann)
    wait(minutes=3)
    [sent] = mail.mails
    assert sent["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = re.fullmatch(r"\s*<(\S+)>", sent["List-Unsubscribe"])[1]
    assert url in text_of(sent)
    program = Client(enforce_csrf_checks=True)

    assert "Stop the mail?" in program.get(url).text
    assert reach.frequencies(ben)["mail"] == "at_once"
    assert program.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200

    assert reach.frequencies(ben) == {"mail": "never", "push": "at_once"}
    wait(days=2, hours=12)
    assert mail.mails == [sent]


def test_an_altered_link_unsubscribes_nobody(client, ann, ben):
    forged = unsubscribe_url(ann).replace(f"token={ann.pk}", f"token={ben.pk}")
    for url in (forged, reverse("unsubscribe"), reverse("unsubscribe") + "?token=%01:é"):
        response = client.post(url)
        assert response.status_code == 404
        assert "That link does not work" in response.text
    assert not Inbox.objects.exists()


def test_a_sign_up_outlives_a_dead_mail_server_and_its_link_works(smtp, wait, client):
    smtp.stop()
    assert sign_up(client).status_code == 302
    wait(seconds=1)
    smtp.start()
    wait(minutes=1)

    [sent] = smtp.mails
    assert sent["Subject"] == "Zouave: Confirm your address"
    assert link_in(sent) in text_of(sent, "html")
    assert not Letter.objects.exists()
    client.post(link_in(sent))
    assert "dee@example.org</strong>" in client.get(reverse("notices")).text


def test_a_password_reset_is_mailed_even_after_unsubscribing(mail, wait, client, ann):
    reach.choose(ann, "mail", "never")
    client.post(reverse("account_reset_password"), {"email": ann.email})
    wait(seconds=1)

    assert mail.subjects(ann) == ["Reset your password"]
    assert "Your name at http://127.0.0.1:8000 is Ann." in text_of(mail.mails[0])
    assert 'name="password1"' in client.get(link_in(mail.mails[0]), follow=True).text


def test_the_log_never_quotes_a_refused_letter(mail, wait, client, caplog, ann):
    client.post(reverse("account_reset_password"), {"email": ann.email})
    link = re.search(r"http://testserver(\S+)", Letter.objects.get().text)[1]
    mail.refuse_mail = f"554 Spam: {link}"
    wait(seconds=1)
    assert "554" in caplog.text
    assert link not in caplog.text


def test_a_letter_is_dropped_once_its_link_has_expired(smtp, wait, client):
    sign_up(client)
    wait(days=3)
    assert (smtp.mails, Letter.objects.count()) == ([], 0)


def test_a_site_without_mail_does_not_pretend_to_send(client_of, ann, ben):
    client = client_of(ann)
    form = {"action_add": "", "email": "ann@example.org"}
    page = client.post(reverse("account_email"), form, follow=True).text
    zouave(ann, ben)

    assert "This site sends no mail" in page
    assert "email sent" not in page
    assert "By email" not in client.get(reverse("notices")).text
    assert not Letter.objects.exists()
    assert not Notice.objects.filter(medium="mail").exists()
