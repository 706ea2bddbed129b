import re
from types import SimpleNamespace

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Game, House
from games.moderation.admin import activity, health
from games.notices import mail
from tests.games.notices.conftest import smtp  # noqa: F401
from tests.support.receivers import give_address
from tests.support.tables import PASSWORD, begin, make_guest, play_rightly
from zouave_site.storage import last_backup

HOUSE = "/admin/games/house/"


def wrong():
    return {sign.name for sign in health.signs() if sign.cure}


@pytest.fixture
def healthy(time, root, mona, monkeypatch):
    House.objects.create(contact="host@example.org")
    monkeypatch.setattr(last_backup, "when", health.timezone.now)
    monkeypatch.setattr(health.shutil, "disk_usage", lambda path: SimpleNamespace(free=10**10))
    assert wrong() == set()


def test_a_moderator_sees_what_waits_and_only_a_superuser_the_health(case, client_of, mona, root):
    assertContains(client_of(mona).get("/admin/"), "1 case waits for you")
    assertNotContains(client_of(mona).get("/admin/"), "Free disk")
    assertContains(client_of(root).get("/admin/"), "Free disk")


def test_whatever_is_wrong_is_marked_with_its_cure(healthy, time, client_of, root, monkeypatch):
    backed_up_at = health.timezone.now()
    monkeypatch.setattr(last_backup, "when", lambda: backed_up_at)
    monkeypatch.setattr(health.shutil, "disk_usage", lambda path: SimpleNamespace(free=10**8))
    time.traveller.shift(3 * 86400)

    page = client_of(root).get("/admin/").text

    assert re.findall(r'<dt>([\w ]+)</dt>\s*<dd class="wrong">', page) == [
        *("Clock", "Last backup", "Free disk")
    ]
    assert "zouave backup FILE" in page


def test_a_dead_mail_server_shows_everywhere_until_a_mail_goes(healthy, smtp, client_of, root):  # noqa: F811
    def sign_up(name):
        form = {"username": name, "password1": PASSWORD, "email": f"{name}@example.org"}
        return Client().post("/accounts/signup/", form, follow=True)

    client = client_of(root)
    smtp.stop()
    sign_up("dee")
    mail.send_letters()

    assert wrong() == {"Mail"}
    assertContains(client.get("/admin/"), "1 waiting. The last error")
    assert Client().get("/healthz").text == "Mail is failing.\n"
    assertContains(sign_up("eve"), "cannot send mail just now")
    reply = client.post("/admin/test-mail/", {"to": "me@example.org"}, follow=True)
    assertContains(reply, "It was not sent: ConnectionRefusedError")

    smtp.start()
    client.post("/admin/test-mail/", {"to": "me@example.org"})

    assert (len(smtp.mails), wrong()) == (1, set())
    assert Client().get("/healthz").text == "ok\n"


def test_the_charts_count_each_day_and_who_plays_a_second_game(time, ann, ben, cy, mona):
    played = [begin(ann, ben)]
    time.passes(days=2)
    played += [begin(ann, cy), begin(ann, cy)]
    for game in played:
        play_rightly(game)
    begin(make_guest(), bot_count=1)

    players, games, guests, theirs = (list(chart.counts.values()) for chart in activity.charts())

    assert (players, games) == ([0] * 27 + [4, 0, 0], [0] * 27 + [1, 0, 2])
    assert guests == theirs == [0] * 29 + [1]
    assert activity.second_games() == {"joined": 4, "first": 3, "second": 2}


def test_a_banner_shows_as_text_until_its_last_day_ends(time, client, client_of, root):
    desk = client_of(root)
    assertContains(desk.post(HOUSE, {"banner": "Down tonight"}), "needs a last day")

    desk.post(HOUSE, {"banner": "<b>Down</b> tonight", "banner_until": "2031-03-02"})

    time.passes(hours=35)
    assertContains(client.get("/rules/"), "&lt;b&gt;Down&lt;/b&gt; tonight")
    time.passes(hours=1)
    assertNotContains(client.get("/rules/"), "tonight")


def test_about_has_the_hosts_words_and_every_ask_the_host_leads_there(client, client_of, root):
    client_of(root).post(HOUSE, {"contact": "me@example.org", "house_rules": "Be <kind>.\r\nPlay."})

    page = client.get("/about/")

    assertContains(page, 'href="mailto:me@example.org"')
    assertContains(page, "Be &lt;kind&gt;.<br>Play.")
    for path in ("password/reset/", "password/reset/done/", "inactive/"):
        assertContains(client.get(f"/accounts/{path}"), 'href="/about/#contact"')


def test_only_a_superuser_makes_a_reset_link_and_the_trail_omits_it(client_of, ann, mona, root):
    page = f"/admin/accounts/user/{ann.pk}/change/"
    assert client_of(mona).post(page, {"reset-link": 1}).status_code == 403

    made = client_of(root).post(page, {"reset-link": 1}, follow=True)

    link = re.search(r'"reset-link">http://[^/]+([^<]+)<', made.text)[1]
    assertContains(Client().get(link, follow=True), 'name="password1"')
    trail = client_of(root).get("/admin/admin/logentry/")
    assertContains(trail, "Reset link")
    assertNotContains(trail, link)


@pytest.mark.parametrize(("sends_mail", "confirmed", "may_list"), [(1, 0, 0), (1, 1, 1), (0, 0, 1)])
def test_the_host_can_require_a_confirmed_address_to_list_a_table(
    settings, client_of, ann, sends_mail, confirmed, may_list
):
    House.objects.create(listing_needs_address=True)
    settings.SENDS_MAIL = sends_mail
    give_address(ann, verified=confirmed)

    reply = client_of(ann).post("/games/new/", {"seats": 2, "pack": 28, "listed": "on"})

    assert Game.objects.count() == may_list
    assert ("need a confirmed email address" in reply.text) != may_list
