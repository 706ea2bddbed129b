import re

from games.moderation import reports
from tests.support.tables import make_user


def test_the_account_page_leads_to_every_case(client_of, ann, time):
    cases = []
    for number in range(12):
        cases.append(reports.player(make_user(f"Rival {number}"), ann, "The name is rude."))
        time.passes(days=1)
    client = client_of(ann)

    newest = client.get("/accounts/")
    older = client.get("/accounts/" + re.search(r'href="([^"#]+)#cases">Older', newest.text)[1])

    assert [*newest.context["cases"], *older.context["cases"]] == cases[::-1]
    assert "Older" not in older.text
