import json

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid

from games.models import Device, Notice
from games.moderation import disputes, rulings
from games.notices import push, push_service, reach
from tests.support.receivers import Phone, PushService
from tests.support.tables import PASSWORD, begin
from zouave_site.config.address import read_address

from .scenes import turn_of, zouave


@pytest.fixture
def browser_of_ben(time, client_of, ben):
    return client_of(ben)


@pytest.fixture
def phone(service, browser_of_ben):
    return service.phone().subscribe(browser_of_ben)


def test_a_push_is_encrypted_for_its_device_and_signed_by_the_site(phone, service, wait, ann, ben):
    game = turn_of(ben, after=ann)
    wait(minutes=3)

    [pushed], [headers] = phone.pushes, phone.requests
    assert pushed["title"] == "Your turn in your game with Ann"
    assert pushed["turns"] == 1
    assert pushed["path"] == game.get_absolute_url()
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(f"k={push_service.public_key()}")
    assert claims_in(headers)["aud"] == service.origin


def claims_in(headers):
    return json.loads(urlsafe_base64_decode(headers["Authorization"].split(".")[1]))


@pytest.mark.parametrize(
    ("site_url", "contact"),
    [
        ("https://cards.example.org:8443", "https://cards.example.org"),
        ("http://localhost:8000", "mailto:nobody@example.org"),
        ("http://127.0.0.1:8000", "mailto:nobody@example.org"),
        ("http://[::1]:8000", "mailto:nobody@example.org"),
        ("https://attic.local", "mailto:nobody@example.org"),
    ],
)
def test_a_push_names_a_contact_at_a_public_domain(
    phone, wait, settings, ann, ben, site_url, contact
):
    settings.ADDRESS = read_address(site_url)
    turn_of(ben, after=ann)
    wait(minutes=3)
    assert claims_in(phone.requests[0])["sub"] == contact


def test_the_key_is_made_once_and_is_its_owners_alone():
    first = push_service.public_key()
    push_service.site_key.cache_clear()
    assert push_service.public_key() == first
    assert (settings.DATA_DIR / "push-key").stat().st_mode & 0o777 == 0o600


def test_the_longest_news_fits_in_a_push(phone, wait, mona, ann, ben):
    case = disputes.dispute_call(zouave(ben, ann).pk, 0, ben, "slip", "Oops.")
    Notice.objects.all().delete()
    rulings.rule(case, mona, "uphold", "\x01🂡" * 2000)
    wait(seconds=1)
    assert int(phone.requests[0]["Content-Length"]) <= 4096


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(phone, wait, ann, ben, status):
    phone.status = status
    turn_of(ben, after=ann)
    wait(minutes=3)
    assert (Device.objects.count(), Notice.objects.count()) == (0, 0)


def test_a_retry_goes_only_to_the_device_that_missed_it(
    phone, service, wait, client_of, caplog, ann, ben
):
    tablet = service.phone().subscribe(client_of(ben))
    phone.status = 503
    turn_of(ben, after=ann)
    wait(minutes=3)
    phone.status = 201
    wait(minutes=1)

    assert (len(phone.pushes), len(tablet.pushes)) == (1, 1)
    assert "503" in caplog.text
    assert phone.subscription["endpoint"].rpartition("/")[2] not in caplog.text


def test_a_dead_push_service_is_tried_again(phone, service, wait, caplog, ann, ben):
    service.shutdown()
    service.server_close()
    turn_of(ben, after=ann)
    wait(minutes=3)
    assert ben.notices.exists()
    assert phone.subscription["endpoint"].rpartition("/")[2] not in caplog.text


def test_a_redirect_is_not_followed(phone, service, wait, ann, ben):
    elsewhere = service.phone()
    phone.status, phone.reply_headers = 307, {"Location": elsewhere.subscription["endpoint"]}
    turn_of(ben, after=ann)
    wait(minutes=3)
    assert (len(phone.requests), elsewhere.requests) == (1, [])


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc:def", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2Bb", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.example.org/abc", False),
        ("https://fcm.googleapis.com@example.org/abc", False),
        ("https://example.org\\.push.apple.com/abc", False),
        ("https://example.org/.push.apple.com/abc", False),
        ("https://notpush.apple.com/abc", False),
        ("https://web.push.apple.com/abc\n", False),
    ],
)
def test_only_https_endpoints_of_the_push_services_are_known(endpoint, known):
    assert push_service.is_known(endpoint) == known


def test_an_unknown_endpoint_is_refused_on_subscribing_and_on_sending(
    browser_of_ben, wait, ann, ben
):
    with PushService() as unknown:
        phone = unknown.phone()
        refusal = browser_of_ben.post(reverse("push_on"), phone.subscription)
        assert refusal.status_code == 400
        assert "does not know your browser's push service" in refusal.text

        push.subscribe(ben, browser_of_ben.session.session_key, **phone.subscription)
        turn_of(ben, after=ann)
        wait(minutes=3)

    assert (phone.requests, Device.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    "wrong",
    [{"p256dh": "B" * 87}, {"p256dh": "é"}, {"auth": "abcd"}, {"auth": ""}, {"auth": "\x00"}],
)
def test_a_subscription_with_bad_keys_is_refused(service, browser_of_ben, wrong):
    response = browser_of_ben.post(reverse("push_on"), service.phone().subscription | wrong)
    assert response.status_code == 400
    assert not Device.objects.exists()


def test_a_players_newest_device_displaces_their_oldest(phone, service, client_of, ben):
    for _ in range(push.MAX_DEVICES):
        service.phone().subscribe(client_of(ben))
    assert ben.devices.count() == push.MAX_DEVICES
    assert not ben.devices.filter(endpoint=phone.subscription["endpoint"]).exists()


def change_password(user):
    user.set_password(PASSWORD[::-1])
    user.save()


@pytest.mark.parametrize(
    "end",
    [
        lambda client, ann, ben: client.post(reverse("push_off")),
        lambda client, ann, ben: client.post(reverse("account_logout")),
        lambda client, ann, ben: client.force_login(ann),
        lambda client, ann, ben: change_password(ben),
        lambda client, ann, ben: reach.choose(ben, "push", "never"),
    ],
    ids=["turned off", "signed out", "another signs in", "new password", "never"],
)
def test_a_device_gets_no_push_after(phone, browser_of_ben, wait, ann, ben, end):
    end(browser_of_ben, ann, ben)
    turn_of(ben, after=ann)
    wait(minutes=3)
    assert phone.requests == []


def test_an_endpoint_belongs_to_the_last_account_that_subscribed_it(phone, client_of, ann):
    Phone(phone.subscription["endpoint"]).subscribe(client_of(ann))
    assert Device.objects.get().user == ann


def test_turning_push_on_undoes_never(service, browser_of_ben, ben):
    reach.choose(ben, "push", "never")
    service.phone().subscribe(browser_of_ben)
    assert reach.reachable([ben.pk]) == {ben.pk}


@pytest.mark.parametrize(("status", "reached"), [(400, 0), (401, 0), (403, 0), (503, 1)])
def test_a_device_that_is_always_refused_is_out_of_reach(phone, wait, ann, ben, status, reached):
    phone.status = status
    turn_of(ben, after=ann)
    wait(minutes=3)
    assert reach.reachable([ben.pk]) == {ben.pk}  # once may be a hiccup

    for _ in range(6):
        wait(minutes=20)

    assert len(reach.reachable([ben.pk])) == reached


def test_a_summons_is_urgent_and_brief_and_a_turn_lasts_as_long_as_it_does(phone, wait, ann, ben):
    turn_of(ben, after=ann, pace="7d")
    wait(minutes=3)
    begin(ben, ann, pace="30s")
    wait(seconds=5)

    sent = [(headers["Urgency"], int(headers["TTL"])) for headers in phone.requests]
    assert sent == [("normal", 7 * 86400 - 180), ("high", 300)]


@pytest.mark.parametrize("when", ["1800", "Sat, 01 Mar 2031 12:33:00 GMT"])
def test_a_service_that_says_when_to_come_back_is_obeyed(phone, wait, ann, ben, when):
    phone.status, phone.reply_headers = 429, {"Retry-After": when}
    turn_of(ben, after=ann)
    wait(minutes=3)

    wait(minutes=29)
    assert len(phone.requests) == 1
    wait(minutes=1)
    assert len(phone.requests) == 2


def test_a_token_is_used_for_hours_and_never_once_it_has_expired(phone, wait, time, ann, ben):
    for hours in (0, 1, 12):
        time.passes(hours=hours)
        turn_of(ben, after=ann)
        wait(minutes=3)

    first, second, third = (headers["Authorization"] for headers in phone.requests)
    assert first == second != third


def test_a_changed_subscription_replaces_the_old_and_a_lost_one_ends_it(
    phone, service, browser_of_ben, wait, ann, ben
):
    changed, fresh = "/accounts/notices/push/changed/", service.phone()
    assert browser_of_ben.post(changed, fresh.subscription | {"old": "a guess"}).status_code == 404

    browser_of_ben.post(changed, fresh.subscription | {"old": phone.subscription["endpoint"]})
    turn_of(ben, after=ann)
    wait(minutes=3)
    assert (len(phone.pushes), len(fresh.pushes)) == (0, 1)

    browser_of_ben.post(changed, {"old": fresh.subscription["endpoint"]})
    assert not ben.devices.exists()
