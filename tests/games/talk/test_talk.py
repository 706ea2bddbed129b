import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Message, Notice
from games.moderation import disputes, reports, rulings
from games.talk import messages
from games.words import Refused
from tests.support.reading import worded
from tests.support.tables import PASSWORD, begin, do
from zouave_site.accounts.models import User

MARKUP = "<script>alert(1)</script>"


def say(client, game, text):
    return client.post(f"/games/{game.pk}/talk/", {"text": text}, follow=True)


def test_talk_is_for_the_players_alone(client, client_of, called, ann, ben, mona):
    say(client_of(ann), called, "Well spotted.")

    assertContains(client_of(ben).get(called.get_absolute_url()), "Well spotted.")
    assertNotContains(client.get(called.get_absolute_url()), "Well spotted.")
    assert say(client_of(mona), called, "Hello").status_code == 403


@pytest.mark.parametrize(
    ("text", "why"), [("  ", "Write a message"), ("x" * 281, "280 characters")]
)
def test_a_message_must_be_short_and_not_empty(client_of, called, ann, text, why):
    assertContains(say(client_of(ann), called, text), why)
    assert not Message.objects.exists()


@pytest.mark.parametrize(
    ("sent", "stored"),
    [
        ({"remark": "scoundrel"}, ("scoundrel", "")),
        ({"text": "You scoundrel!"}, ("", "You scoundrel!")),
    ],
)
def test_a_stock_remark_is_stored_as_a_code_and_what_is_typed_as_typed(
    client_of, called, ann, sent, stored
):
    page = client_of(ann).post(f"{called.get_absolute_url()}talk/", sent, follow=True)

    assert Message.objects.values_list("remark", "text").get() == stored
    assertContains(page, '<bdi class="said">You scoundrel!</bdi>')


def test_a_flood_is_refused_and_its_last_message_kept_in_the_box(client_of, called, ann):
    for _ in range(20):
        messages.say(called.pk, ann, "Ha")

    page = say(client_of(ann), called, "One more")

    assertContains(page, "more than 20 messages in a minute")
    assertContains(page, 'value="One more"')


def test_a_block_hides_messages_from_the_blocker_until_it_is_lifted(
    client_of, called, ann, ben, cy
):
    client, address = client_of(ann), called.get_absolute_url()
    messages.say(called.pk, ben, "You oaf.")

    client.post("/players/Ben/block/")

    assertNotContains(client.get(address), "You oaf.")
    assertContains(client_of(cy).get(address), "You oaf.")
    client.post("/players/Ben/block/", {"unblock": 1})
    assertContains(client.get(address), "You oaf.")


def test_the_same_thing_is_reported_once(called, ann, ben):
    messages.say(called.pk, ben, "You oaf.")
    kinds = (
        lambda: reports.file(Message.objects.get(), ann, "Rude."),
        lambda: reports.file(called, ann, "Siblings."),
    )
    for report in kinds:
        report()
        with pytest.raises(Refused, match="already"):
            report()


def test_what_people_write_stays_text_everywhere(client_of, called, ann, ben, mona):
    User.objects.filter(pk=ben.pk).update(username="<i>Ben")  # no form would allow it
    messages.say(called.pk, ben, MARKUP)
    case = disputes.dispute_call(called.pk, 0, ann, "slip", MARKUP)
    report = reports.file(Message.objects.get(), ann, MARKUP)
    rulings.rule(case, mona, "overturn", MARKUP)

    table = called.get_absolute_url()
    parts = ("", "talk/", "log/", "replay/?at=3", "since/0/", "calls/0/dispute/")
    pages = [client_of(ann).get(table + part).text for part in parts]
    desk = [f"/admin/games/dispute/{which.pk}/change/" for which in (case, report)]
    pages += [client_of(mona).get(address).text for address in desk]

    for page in pages:
        assert "&lt;i&gt;Ben" in page
        assert "<i>Ben" not in page
        assert MARKUP not in page


def test_talk_before_the_last_fifty_messages_can_be_read(client_of, ann, ben):
    game, client = begin(ann, ben), client_of(ann)
    Message.objects.bulk_create(Message(game=game, author=ben, text=f"No. {n}.") for n in range(60))
    page = client.get(game.get_absolute_url()).text
    assert "No. 9." not in page

    earlier = client.get(re.search(r'href="([^"]+)">Earlier messages', page)[1]).text

    assert re.findall(r"No\. (\d+)\.", earlier) == [str(n) for n in range(10)]


def test_a_message_sent_signed_out_is_there_after_signing_in(client, ann, ben):
    game = begin(ann, ben)
    to_sign_in = client.post(f"/games/{game.pk}/talk/", {"text": "Well & truly"})

    page = client.post(to_sign_in.url, {"login": "Ann", "password": PASSWORD}, follow=True)

    assert 'value="Well &amp; truly"' in page.text


def test_unread_talk_is_marked_at_home_in_the_notice_and_once_at_the_table(client_of, ann, ben):
    game = begin(ann, ben)
    do(game, ann, "lift", "own")
    for text in ("Bravo!", "Your go."):
        messages.say(game.pk, ann, text)
    client = client_of(ben)

    def notice():
        return worded(Notice(user=ben, kind="turn", game=game)).detail

    assertNotContains(client_of(ann).get("/"), "New talk")
    assertContains(client.get("/"), "New talk")
    assert notice().endswith("2 unread messages wait there.")

    assertContains(client.get(game.get_absolute_url()), ">2 new<")

    assertNotContains(client.get(game.get_absolute_url()), 'id="unread"')
    assertNotContains(client.get("/"), "New talk")
    assert "unread" not in notice()
