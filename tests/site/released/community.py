"""The demo's site, and then one of everything else that a site stores."""

from datetime import timedelta

import time_machine
from allauth.account.models import EmailAddress
from django.conf import settings
from django.test import Client
from django.utils import timezone

from games.circles import members, rounds
from games.daily import notices, runs, sharing
from games.lobby import finding, rematches, seating
from games.management import demo
from games.models import Evening, Game, House, Medium
from games.moderation import disputes, reports, rulings, sanctions
from games.notices import outbox, push, push_service, reach
from games.players import blocks, counting, holidays, personal_data, preferences, ratings, renaming
from games.rooms import screens
from tests.support.clocks import do_what_is_due
from tests.support.receivers import Phone
from tests.support.tables import (
    PASSWORD,
    begin,
    begin_match,
    do,
    gather,
    make_guest,
    make_user,
    play_rightly,
    stack,
)
from zouave_site.accounts.models import User


def fill_site():
    """Returns each signed-in player's session cookie."""
    demo.fill_site()
    cookies = {}
    for user in User.objects.all():
        user.set_password(PASSWORD)
        user.save()
        client = Client()
        client.force_login(user)
        cookies[user.username] = client.cookies[settings.SESSION_COOKIE_NAME].value
    ann, ben, cy, mona = User.objects.order_by("pk")
    dot, eve = make_user("Dot"), make_user("Eve")
    push_service.site_key()

    for user, verified in ((ann, True), (ben, False)):
        EmailAddress.objects.create(
            user=user, email=f"{user.username.lower()}@example.org", verified=verified, primary=True
        )
    reach.choose(ann, "mail", "digest")
    # No push service is at this address, so a server that finds it sends nothing.
    push.subscribe(cy, cookies["Cy"], **Phone("https://push.invalid/cy").subscription)
    holidays.begin(cy, 2)

    overturned = begin(ann, dot, deck=stack("5S", "6H", ""), listed=True)
    do(overturned, ann, "lift", "own")
    do(overturned, dot, "call")
    case = disputes.dispute_call(overturned.pk, 0, ann, "connection", "A tunnel.")
    rulings.rule(case, mona, "overturn", "So it was.")
    sanctions.suspend(dot, mona, "Rude.")
    blocks.block(ben, dot)

    do(begin(ben, eve, listed=True), ben, "lift", "own")
    personal_data.delete(eve)
    rematches.rematch(Game.objects.filter(status="over").earliest("created_at").pk, ann)

    ivan = make_user("Иван")
    renaming.choose(ivan, "Ваня")
    preferences.change(ivan, portrait="sailor", extra_time="triple", time_zone="Europe/Riga")
    notices.choose(ivan, wanted=True)
    circle = members.create(ivan, "Семья")
    members.join(circle, ben)
    members.remove(circle, ivan, ben)
    members.replace_link(circle, ivan, circle.link)
    reports.file(circle, cy, "A test.")
    rulings.rule(reports.file(dot, ann, "The name."), mona, "rename", "It is rude.")
    _play_in_every_way(ann, ben, ivan)
    _compete(ann, ben, ivan)
    House.objects.create(contact="host@example.org", house_rules="Be kind.")
    outbox.note_failure(Medium.PUSH, "status 500 at push.invalid")
    do_what_is_due()
    ratings.update()
    while counting.count_due():
        pass
    return cookies


def _play_in_every_way(ann, ben, ivan):
    User.objects.filter(pk=ivan.pk).update(language="fr", chose_language=True)
    counting.keep_drill_bests(ann, 12, 20)
    play_rightly(begin_match(ann, ben)[0])
    sharing.share(ben.runs.get())
    make_guest()  # with no game, since a server would one day delete both
    with time_machine.travel(timezone.now() - timedelta(days=3)):
        run = runs.begin_or_resume(ann)
        play_rightly(run.game)
    runs.begin_or_resume_practice(ann, run.date)

    evening = gather(ann, ben)
    screens.make_code(evening.pk, ann)
    screens.add(Evening.objects.get().code, "a" * 16, "127.0.0.1")
    seating.start(evening.pk, ann, fill=False)
    do(evening, ben, "leave")


def _compete(ann, ben, ivan):
    """A rated match, a search, and a club in its final with the next season begun."""
    finding.find(ben)
    for deal in finding.find(ann).all_deals():
        play_rightly(deal)
    finding.find(ivan)
    club = members.create(ann, "The Club", season_rounds=1)
    for member in (ben, *map(make_user, ("Gus", "Ivy", "Jo", "Kit"))):
        members.join(club, member)
    rounds.deal(club, ann, 1)
    for game in list(club.games.all()):
        play_rightly(game)
    rounds.change_setup(club, ann, season_rounds=4)
    rounds.deal(club, ann, 2)
