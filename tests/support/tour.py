"""One of every page, on a site with something on it."""

from unittest import mock

from django.test import Client
from django.urls import reverse

from games.daily import runs, sharing
from games.lobby import finding, seating
from games.management import demo
from games.models import Circle, Dispute, Game, House, Message
from games.moderation import reports
from games.players import counting, preferences, ratings
from games.rooms import screens
from zouave_site.accounts.models import User

from .tables import (
    GLANCE,
    begin,
    begin_match,
    do,
    gather,
    make_user,
    open_table,
    play_rightly,
    stack,
    watch,
)


def read_as(user, address, **headers):
    client = Client(headers=headers)
    if user:
        client.force_login(user)
    return client.get(address, follow=True).text


def players_pages(**scene):
    """The tour without the moderators' desk."""
    pages = set_the_scene(**scene).items()
    return {name: page for name, page in pages if not page[1].startswith("/admin/")}


def set_the_scene(players=demo.PLAYERS):
    """Returns who opens which address, by the page's name."""
    with mock.patch.object(demo, "PLAYERS", players):
        demo.fill_site()
    ratings.update()
    ann, ben, cy, mona = User.objects.order_by("pk")
    dot, root = make_user("Dot"), make_user("Root", is_staff=True, is_superuser=True)
    case, finished = Dispute.objects.get(), Game.objects.get(status="over", listed=True)
    message, circle = Message.objects.get(author=cy, circle=None), Circle.objects.get()
    player_report = reports.file(dot, ann, "The name is rude in Latin.")
    circle_report = reports.file(circle, dot, "They never let me win.")
    House.objects.create(contact="host@example.org", house_rules="Be kind.")
    report = reports.file(message, ben, "I am being mocked.")
    collusion = reports.file(finished, ben, "Ann and Cy never call each other.")

    deck = stack("5S", "9C 8H 4C", "QD 6H 5D 10S JC", "2C", "8D 7S 3H KH", size=52)
    calling, placing = (begin(ann, ben, cy, dot, deck=deck) for _ in range(2))
    for game in (calling, placing):
        play_rightly(game, until=lambda table: table.game.turn == 3)
        do(game, dot, "lift", "side:0", "side:0", "side:2", "own")
    do(placing, ann, "lift")
    zouaved = begin(ann, ben, deck=stack("5S", "6H", ""))
    do(zouaved, ann, "lift", "own")
    do(zouaved, ben, "call")
    veiled, looking = (begin(ben, ann, cy, deck=deck, **GLANCE) for _ in range(2))
    for game in (veiled, looking):
        play_rightly(game, until=lambda table: table.has_look_due)
    preferences.change(ann, extra_time="untimed")
    watch(looking, ann)
    waiting, called_off = open_table(ann, seats=4, bot_count=1), open_table(ann)
    seating.cancel(called_off.pk, ann)

    deals, ended = (begin_match(ann, ben, cy, **GLANCE) for _ in range(2))
    for deal in (deals[0], *ended):
        play_rightly(deal)

    gathering = gather(ann, ben)
    screens.make_code(gathering.pk, ann)
    counting.count_due()
    sharing.share(result := ben.runs.get())
    link = reverse("shared", args=[result.share_token])
    cy.runs.update(challenge=result)

    search = finding.find(dot)

    def at(game, part=""):
        return game.get_absolute_url() + part

    def desk(case):
        return mona, f"/admin/games/dispute/{case.pk}/change/"

    return {
        "front": (None, "/"),
        "rules": (None, "/rules/"),
        "learn": (None, "/learn/"),
        "drill": (None, "/learn/drill/"),
        "sign-in": (None, "/accounts/login/"),
        "sign-up": (None, "/accounts/signup/"),
        "reset": (None, "/accounts/password/reset/"),
        "bad-reset-link": (None, "/accounts/password/reset/key/1-spent/"),
        "suspended": (None, "/accounts/inactive/"),
        "invitation": (None, at(waiting)),
        "watching": (None, at(case.game)),
        "home": (ann, "/"),
        "empty-home": (root, "/"),
        "today": (ann, "/today/"),
        "today-played": (ben, "/today/"),
        "run-over": (ben, at(ben.runs.get().game)),
        "today-signed-out": (None, "/today/"),
        "run": (dot, at(runs.begin_or_resume(dot).game)),
        "run-beside-a-friend": (cy, at(cy.runs.get().game)),
        "shared": (None, link),
        "shared-own": (ben, link),
        "shared-side-by-side": (cy, link),
        "shared-gone": (None, reverse("shared", args=["a" * 16])),
        "circles": (dot, "/circles/"),
        "new-circle": (ann, "/circles/new/"),
        "circle": (ann, at(circle)),
        "crowning": (ann, at(circle.seasons.first())),
        "crowning-shared": (None, at(circle.seasons.first())),
        "circle-setup": (ann, at(circle, "setup/")),
        "circle-invitation": (None, at(circle)),
        "about": (None, "/about/"),
        "name": (ann, "/accounts/name/"),
        "time-zone": (ann, "/accounts/time-zone/"),
        "report-player": (ann, f"/players/{ben.username}/report/"),
        "new-table": (ann, "/games/new/"),
        "gathering": (ann, at(gathering)),
        "gathering-invitation": (None, at(gathering)),
        "screen": (None, "/screen/"),
        "find": (ann, "/games/find/"),
        "search": (dot, at(search)),
        "waiting": (ann, at(waiting)),
        "called-off": (ann, at(called_off)),
        "calling": (ann, at(calling)),
        "placing": (ann, at(placing)),
        "zouaved": (ann, at(zouaved)),
        "veiled": (ann, at(veiled)),
        "untimed-look": (ann, at(looking)),
        "deal": (ann, at(deals[1])),
        "deal-over": (ann, at(deals[0])),
        "match-over": (ann, at(ended[2])),
        "tell-me": (ann, "/accounts/notices/offer/"),
        "warm-up": (None, "/learn/warm-up/"),
        "portrait": (ann, "/accounts/portrait/"),
        "extra-time": (ann, "/accounts/extra-time/"),
        "disputed": (ben, at(case.game)),
        "over": (ann, at(finished)),
        "leave": (ann, at(calling, "leave/")),
        "log": (ben, at(case.game, "log/")),
        "replay": (ann, at(finished, "replay/?at=2")),
        "talk": (ann, at(case.game, "talk/")),
        "dispute-form": (ann, at(zouaved, "calls/0/dispute/")),
        "dispute": (ann, case.players_url),
        "report": (ann, at(case.game, f"talk/{message.pk}/report/")),
        "leaderboard": (ann, "/leaderboard/"),
        "profile": (ann, f"/players/{ben.username}/"),
        "account": (ann, "/accounts/"),
        "notices": (ann, reverse("notices")),
        "calendar": (ben, "/today/calendar/"),
        "own-profile": (ann, f"/players/{ann.username}/"),
        "holiday": (ann, "/accounts/holiday/"),
        "email": (ann, "/accounts/email/"),
        "is-it-you": (ann, "/accounts/reauthenticate/"),
        "password": (ann, "/accounts/password/change/"),
        "sign-out": (ann, "/accounts/logout/"),
        "delete": (ann, "/accounts/delete/"),
        "forbidden": (dot, at(zouaved)),
        "not-found": (ann, "/nowhere/"),
        "desk": (mona, "/admin/"),
        "queue": (mona, "/admin/games/dispute/"),
        "case": desk(case),
        "message-case": desk(report),
        "collusion-case": desk(collusion),
        "player-case": desk(player_report),
        "circle-case": desk(circle_report),
        "players": (mona, "/admin/accounts/user/"),
        "health": (root, "/admin/"),
        "house": (root, "/admin/games/house/"),
        "player": (root, f"/admin/accounts/user/{ben.pk}/change/"),
    }
