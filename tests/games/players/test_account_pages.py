import re

import pytest
from pytest_django.asserts import assertContains

from games.moderation import reports
from tests.support.tables import GLANCE, begin, do, make_user


def test_the_account_page_leads_to_every_case(client_of, ann, time):
    cases = []
    for number in range(12):
        cases.append(reports.file(make_user(f"Rival {number}"), ann, "The name is rude."))
        time.passes(days=1)
    client = client_of(ann)

    newest = client.get("/accounts/")
    older = client.get("/accounts/" + re.search(r'href="([^"#]+)#cases">Older', newest.text)[1])

    assert [*newest.context["cases"], *older.context["cases"]] == cases[::-1]
    assert "Older" not in older.text


def choose(client, extra_time):
    return client.post("/accounts/extra-time/", {"extra_time": extra_time}, follow=True)


def test_extra_time_says_that_it_does_not_apply_at_a_rated_table(client_of, ann, ben):
    begin(ann, ben, listed=True, deal_count=3, **GLANCE)
    client = client_of(ann)

    assertContains(choose(client, "triple"), "does not apply at your rated table.")
    assertContains(choose(client, "none"), "Your choice is saved.")
    begin(ann, ben, listed=True, **GLANCE)
    assertContains(choose(client, "untimed"), "does not apply at your rated tables.")


@pytest.mark.parametrize(
    "setup",
    [GLANCE, {"listed": True}, GLANCE | {"listed": True, "bot_count": 1}],
    ids=["among friends", "not at a glance", "with a bot"],
)
def test_extra_time_is_simply_saved_where_no_table_denies_it(client_of, ann, ben, setup):
    do(begin(ann, ben, listed=True, **GLANCE), ann, "leave")
    begin(ann, ben, **setup)

    assertContains(choose(client_of(ann), "triple"), "Your choice is saved.")


def test_a_reported_player_is_named_in_a_row_that_is_no_link(client_of, ann, ben):
    reports.file(ben, ann, "Rude.")

    row = client_of(ann).get("/accounts/").text.partition('id="cases"')[2].partition("</li>")[0]

    assert "<bdi>Ben</bdi>" in row
    assert "href" not in row
