"""Who is in which ranking."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.circles import members
from games.daily import ranking, sharing
from games.players import blocks
from tests.support.tables import begin, make_user
from zouave_site.accounts.models import User

from .scenes import play_run

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("time")]


def shared_run(user):
    sharing.share(run := play_run(user))
    return run


def test_the_ranking_leads_with_people_whom_the_player_knows(client_of, ann):
    names = ("Mate", "Rival", "Sharer", "Follower", "Blocker", "Stranger")
    mate, rival, sharer, follower, blocker, stranger = map(make_user, names)
    members.join(circle := members.create(ann, "Cousins"), mate)
    members.join(circle, blocker)
    blocks.block(blocker, ann)
    begin(ann, rival)
    sharing.take_up(ann, shared_run(sharer))
    sharing.take_up(follower, shared_run(ann))
    for user in (mate, rival, follower, blocker, stranger):
        play_run(user)

    known, everyone = client_of(ann).get("/today/").text.split("<h2>Everyone</h2>")

    assert set(re.findall("<bdi>(.*?)</bdi>", known)) == {"Ann", *names[:4]}
    assert set(re.findall("<bdi>(.*?)</bdi>", everyone)) == {"Ann", *names}
    assert "People you know" not in client_of(stranger).get("/today/").text
    with CaptureQueriesContext(connection) as queries:
        ranking.of_people_known_to(ann, ann.today)
    assert len(queries) == 6


def test_a_guests_run_has_a_streak_and_no_rank(client):
    client.post("/today/")
    run = play_run(guest := User.objects.get(is_guest=True))

    page = client.get("/today/").text

    assert "Streak: 1 day" in page
    assert "It is ranked once you have a name." in page
    assert "/today/notice/" not in page
    assert ranking.rank_of(run) is None
    assert ranking.of_everyone(run.date).lists == ranking.among([guest.pk], run.date).lists == []
