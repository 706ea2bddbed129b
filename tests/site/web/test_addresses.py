"""Rules that hold for every address of the site."""

import re

import pytest
from django.urls import URLResolver, get_resolver, reverse
from django.urls.converters import IntConverter

from games.circles import members
from tests.support.tables import begin, open_table


def routes(patterns=None, prefix="/"):
    """The whole route of each address, with the converters of its last part."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = f"{prefix}{each.pattern}"
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route, each.pattern.converters.values()


def test_no_address_of_ours_takes_a_number_of_any_size():
    unbounded = [route for route, kinds in routes() if IntConverter in map(type, kinds)]
    assert [route for route in unbounded if not route.startswith("/admin/")] == []


@pytest.mark.parametrize(("user_id", "status"), [(10**18 - 1, 302), (2**63, 404)])
def test_a_number_too_large_for_the_database_is_no_address(client_of, ann, user_id, status):
    circle = members.create(ann, "Cousins")
    reply = client_of(ann).post(f"{circle.get_absolute_url()}members/{user_id}/allow/")
    assert reply.status_code == status


def may_fetch(robots, path):
    """By RFC 9309: the longest rule that matches wins, and Allow wins a tie."""
    matching = [
        (len(rule), verb == "Allow")
        for verb, rule in re.findall(r"^(Allow|Disallow): (\S+)$", robots, re.MULTILINE)
        if re.match(rule.replace("*", ".*"), path)
    ]
    return max(matching, default=(0, True))[1]


def test_of_games_and_circles_a_robot_may_fetch_only_the_invitations(client, db):
    robots = client.get(reverse("robots")).text
    private = [route for route, _ in routes() if route.startswith(("/games/", "/circles/"))]
    paths = [re.sub("<.*?>", "x", route) for route in private]

    assert {path for path in paths if may_fetch(robots, path)} == {"/games/x/", "/circles/x/"}
    assert not may_fetch(robots, "/games/x/replay/?at=1")


def test_what_a_robot_may_fetch_of_a_table_or_a_circle_says_noindex(client, ann, ben):
    for shared in (open_table(ann), begin(ann, ben, listed=True), members.create(ann, "Cousins")):
        page = client.get(shared.get_absolute_url())
        assert '<meta name="robots" content="noindex">' in page.text
