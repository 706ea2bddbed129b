"""Every address on the site, tried by every kind of person."""

from copy import deepcopy

import pytest
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from websockets import ConnectionClosed, InvalidStatus

from games.circles import members, rounds
from games.daily import runs
from games.lobby import seating
from games.models import Actor, Game, Message, Move, Seat
from games.moderation import disputes
from games.play import writer
from games.rules import Call
from games.talk.messages import say
from games.urls import SOCKETS
from tests.support.site import TIMEOUT
from tests.support.tables import GLANCE, begin, do, gather, make_guest, make_user, open_table, stack
from zouave_site.accounts.models import User

# A stranger and a watcher are both signed in and have no seat: the watcher's table is listed, and
# all the others' is not. The player is the table's host. So was the suspended player. A guest has
# a seat only in the "guest's" games, which are against bots.
ROLES = ("visitor", "guest", "stranger", "watcher", "player", "suspended", "moderator")
EVERYONE = set(ROLES)
SIGNED_IN = {"stranger", "watcher", "player", "moderator"}
GUEST = {"guest"}
WITH_GUESTS = SIGNED_IN | GUEST
VIEWERS = {"watcher", "player", "moderator"}
PLAYER = {"player"}
MODERATOR = {"moderator"}
NOBODY = set()


def get(who, game=None, **arguments):
    return who, "get", game, arguments, {}


def post(who, game=None, data=None, **arguments):
    return who, "post", game, arguments, data or {}


STATEMENT = {"statement": "Because."}
WHO_MAY = {
    "home": [get(EVERYONE)],
    "rules": [get(EVERYONE)],
    "learn": [get(EVERYONE)],
    "lesson": [get(EVERYONE, slug="false-call")],
    "warm_up": [get(EVERYONE)],
    "learn_drill": [get(EVERYONE)],
    "leaderboard": [get(EVERYONE)],
    "profile": [get(EVERYONE, name="Rival")],
    "healthz": [get(EVERYONE)],
    "robots": [get(EVERYONE)],
    "lobby": [get(SIGNED_IN)],
    "about_table": [get(VIEWERS, "playing"), get(GUEST | MODERATOR, "guest's")],
    "manifest": [get(EVERYONE)],
    "service_worker": [get(EVERYONE)],
    "new_table": [
        get(WITH_GUESTS),
        post(SIGNED_IN, data={"seats": 2, "pack": 28}),
        post(SIGNED_IN, data={"seats": 2, "bots": 1, "listed": "on"}),
        post(WITH_GUESTS, data={"seats": 2, "kind": "bots"}),
    ],
    "play_now": [post(WITH_GUESTS)],
    "find_opponent": [get(SIGNED_IN), post(SIGNED_IN)],
    "next_game": [get(WITH_GUESTS)],
    "flow_done": [get(WITH_GUESTS)],
    "offer_notices": [get(SIGNED_IN)],
    "block": [post(SIGNED_IN, name="Rival")],
    "about": [get(EVERYONE)],
    "invite": [post(PLAYER, name="Rival")],
    "report_player": [get(SIGNED_IN, name="Rival"), post(SIGNED_IN, None, STATEMENT, name="Rival")],
    # Today's deal. The player has begun it.
    "today": [get(EVERYONE), post(EVERYONE)],  # a visitor, as a new guest
    "calendar": [get(WITH_GUESTS)],
    "daily": [get(WITH_GUESTS, day="2000-01-01"), get(NOBODY, day="2031-03-05")],
    "daily_notice": [post(SIGNED_IN)],
    "share": [post(NOBODY, day="2031-03-01")],  # without a finished run
    "shared": [get(NOBODY, token="a" * 16), post(NOBODY, token="a" * 16)],  # without a result
    # Circles. The player organises the "own" one, and is a member of the "rival's".
    "circles": [get(SIGNED_IN)],
    "new_circle": [get(SIGNED_IN), post(SIGNED_IN, data={"name": "Ours"})],
    "circle": [get(EVERYONE, link="rival's"), get(PLAYER, link="replaced")],
    "join_circle": [post(SIGNED_IN, link="own"), post(PLAYER, link="replaced")],
    "play_together": [post(PLAYER, link="own")],
    "sit_out": [post(PLAYER, link="own")],
    "leave_circle": [post(PLAYER, link="own")],
    "deal_round": [post(PLAYER, None, {"round": 2}, link="own"), post(NOBODY, link="rival's")],
    "circle_setup": [get(PLAYER, link="own"), get(NOBODY, link="rival's")],
    "replace_link": [post(PLAYER, link="own"), post(NOBODY, link="rival's")],
    "remove_member": [
        post(PLAYER, link="own", user_id=None),
        post(NOBODY, link="rival's", user_id=None),
    ],
    "allow_back": [
        post(PLAYER, link="own", user_id=None),
        post(NOBODY, link="rival's", user_id=None),
    ],
    "circle_talk": [get(PLAYER, link="own"), post(PLAYER, None, {"text": "Hello"}, link="own")],
    "report_circle": [post(SIGNED_IN, None, STATEMENT, link="rival's")],
    "report_circle_message": [post(PLAYER, None, STATEMENT, link="own", message_id=None)],
    "crowning": [get(EVERYONE, token=None)],
    "circle_of_table": [post(PLAYER, "over"), post(NOBODY, "playing"), get(PLAYER, "round")],
    # A table
    "table": [
        get(EVERYONE, "waiting"),
        get(VIEWERS, "playing"),
        get(VIEWERS, "over"),
        get(PLAYER | MODERATOR, "round"),
        get(PLAYER, "run"),
        get(GUEST | MODERATOR, "guest's"),
    ],
    "join": [post(SIGNED_IN, "waiting"), post(PLAYER, "playing")],
    # Whoever has no seat is answered as if they had just got up.
    "get_up": [post(SIGNED_IN, "waiting"), post(SIGNED_IN - PLAYER, "playing")],
    "remove": [post(PLAYER, "waiting", seat_id=0)],
    "set_language": [post(EVERYONE, data={"language": "en"})],
    "another_table": [post(EVERYONE)],
    "screen_language": [post(EVERYONE, data={"language": "en"})],
    "screen": [get(EVERYONE)],
    "screen_code": [post(PLAYER, "room"), post(NOBODY, "playing")],
    "end_screen": [post(PLAYER, "room", screen_id=1)],
    "screens_of_table": [get(PLAYER, "room")],
    "start": [post(PLAYER, "waiting")],
    "cancel": [post(PLAYER, "waiting"), post(NOBODY, "playing")],
    "act": [
        post(PLAYER, "playing", {"do": "leave", "version": 6}),
        post(GUEST, "guest's", {"do": "lift", "version": 0}),
    ],
    "look": [
        post(PLAYER, "veiled", {"version": 2}),
        post(GUEST, "guest's veiled", {"version": None}),
    ],
    "again": [
        get(VIEWERS, "playing", version=0),
        get(NOBODY, "waiting", version=0),
        get(GUEST | MODERATOR, "guest's", version=0),
    ],
    "leave": [get(PLAYER, "playing"), post(PLAYER, "playing"), post(GUEST, "guest's")],
    "next_of_evening": [get(PLAYER, "over")],
    "onward": [get(PLAYER, "playing"), get(GUEST, "guest's")],
    "rematch": [post(GUEST, "guest's over"), post(PLAYER, "over"), post(NOBODY, "playing")],
    "since": [get(VIEWERS, "playing", version=0), get(GUEST | MODERATOR, "guest's", version=0)],
    "replay": [get(GUEST | MODERATOR, "guest's"), get(VIEWERS, "playing"), get(NOBODY, "waiting")],
    "log": [get(GUEST | MODERATOR, "guest's"), get(VIEWERS, "playing")],
    "record": [
        get(GUEST | MODERATOR, "guest's over"),
        get(VIEWERS, "over"),
        get(NOBODY, "playing"),
    ],
    "dispute": [
        get(PLAYER, "playing", number=0),
        post(PLAYER, "over", STATEMENT | {"ground": "slip"}, number=0),
        get(NOBODY, "playing", number=1),  # the rival's to dispute
        get(NOBODY, "guest's over", number=0),
    ],
    "withdraw": [post(PLAYER, "playing", number=0)],
    "talk": [
        post(NOBODY, "guest's", {"text": "Hello"}),
        get(PLAYER, "playing"),
        post(PLAYER, "playing", {"text": "Hello"}),
    ],
    "report_game": [
        post(NOBODY, "guest's", STATEMENT),
        get(PLAYER, "playing"),
        post(PLAYER, "playing", STATEMENT),
    ],
    "report_message": [post(PLAYER, "playing", STATEMENT, message_id=None)],
    "report_statement": [post(PLAYER, "playing", STATEMENT, statement_id=None)],
    # An account
    "account": [get(WITH_GUESTS)],
    "holiday": [get(SIGNED_IN), post(SIGNED_IN, data={"days": 1})],
    "name": [get(SIGNED_IN), post(SIGNED_IN, data={"username": "Другой"})],
    "time_zone": [get(WITH_GUESTS), post(WITH_GUESTS, data={"time_zone": "Asia/Tokyo"})],
    "language": [get(WITH_GUESTS), post(WITH_GUESTS, data={"language": "en"})],
    "portrait": [get(WITH_GUESTS), post(WITH_GUESTS, data={"portrait": "sailor"})],
    "extra_time": [get(WITH_GUESTS), post(WITH_GUESTS, data={"extra_time": "triple"})],
    "export": [get(WITH_GUESTS)],
    "delete_account": [get(WITH_GUESTS)],
    "notices": [get(SIGNED_IN)],
    "push_on": [post(NOBODY)],  # without a subscription
    "push_changed": [post(NOBODY)],  # without the old one
    "push_off": [post(SIGNED_IN)],
    "unsubscribe": [post(NOBODY)],  # without the token from a mail
    "account_login": [get(EVERYONE)],
    "account_signup": [get(EVERYONE)],
    "account_logout": [get(EVERYONE)],
    "account_inactive": [get(EVERYONE)],
    "account_email": [get(SIGNED_IN)],
    "account_email_verification_sent": [get(EVERYONE)],
    "account_confirm_email": [get(SIGNED_IN, key="spent")],
    "account_change_password": [get(SIGNED_IN)],
    "account_set_password": [get(SIGNED_IN)],
    "account_reauthenticate": [get(SIGNED_IN)],
    "account_request_login_code": [get(EVERYONE)],
    # With no code asked for, these two only send a player on.
    "account_request_reauthentication_code": [get(SIGNED_IN)],
    "account_confirm_login_code": [get(SIGNED_IN)],
    "account_confirm_reauthentication_code": [get(NOBODY)],  # without a code that is still good
    "account_reset_password": [get(EVERYONE)],
    "account_reset_password_done": [get(EVERYONE)],
    "account_reset_password_from_key": [get(EVERYONE, uidb36="1", key="spent")],
    "account_reset_password_from_key_done": [get(EVERYONE)],
    # The admin
    "admin:index": [get(MODERATOR)],
    "admin:games_dispute_deal": [get(MODERATOR, object_id=None, deal_id=None)],
    "admin:test_mail": [post(NOBODY)],
    "admin:login": [get(MODERATOR)],
    "admin:logout": [post(EVERYONE)],
    "admin:password_change": [get(MODERATOR)],
    "admin:password_change_done": [get(MODERATOR)],
    "admin:jsi18n": [get(MODERATOR)],
    "admin:autocomplete": [get(NOBODY)],
    "admin:app_list": [get(MODERATOR, app_label="games"), get(NOBODY, app_label="admin")],
}
for model in (
    "games_game",
    "games_seat",
    "games_move",
    "accounts_user",
    "admin_logentry",
    "games_dispute",
    "games_house",
):
    readers = MODERATOR if model in ("games_dispute", "accounts_user") else NOBODY
    WHO_MAY |= {
        f"admin:{model}_changelist": [get(readers)],
        f"admin:{model}_history": [get(readers, object_id=None)],
        f"admin:{model}_change": [
            get(readers, object_id=None),
            post(readers, data={"ruling": "void", "reason": "Because."}, object_id=None),
        ],
        f"admin:{model}_add": [get(NOBODY)],
        f"admin:{model}_delete": [post(NOBODY, object_id=None)],
    }


def addresses(patterns, namespace="", prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from addresses(pattern.url_patterns, inner, route)
        elif pattern.name:
            yield namespace + pattern.name
        elif namespace != "admin:" and route != "admin/login/":
            yield route  # the admin's nameless ones only redirect to those that have a name


class Scene:
    def __init__(self, role, mona):
        host, rival, outsider = (make_user(name) for name in ("Host", "Rival", "Outsider"))
        setup = {"listed": role == "watcher"}
        self.games = {"waiting": open_table(host, seats=3, **setup)}
        seating.join(self.games["waiting"].pk, rival)
        for status in ("playing", "over"):
            game = self.games[status] = begin(host, rival, deck=stack("5S", "6H", "2S 5H"), **setup)
            do(game, host, "lift", "own")
            do(game, rival, "call", "lift", "own")
            do(game, host, "call")
        do(self.games["over"], rival, "leave")
        self.games["veiled"] = begin(rival, host, glance=True, snap=5, **setup)
        do(self.games["veiled"], rival, "lift", "own")
        self.case = disputes.dispute_call(self.games["playing"].pk, 0, host, "slip", "Oops.")
        disputes.add_statement(self.case, rival, "Hm.")
        say(self.games["playing"].pk, rival, "Ha!")
        self.games["room"] = gather(host, rival)
        self.games["run"] = runs.begin_or_resume(host).game
        own, rivals = members.create(host, "Own"), members.create(rival, "Rival's")
        members.join(own, rival)
        members.join(rivals, host)
        members.say(own, rival, "Ho!")
        rounds.deal(own, host, 1)
        self.games["round"], replaced = own.games.get(), own.link
        members.replace_link(own, host, replaced)
        self.links = {"own": own.link, "replaced": replaced, "rival's": rivals.link}
        self.season = own.seasons.get()
        self.season.champions.add(rival)
        self.guest = make_guest()
        self.seat_the_guest()
        self.entry = LogEntry.objects.create(user=mona, action_flag=2)
        people = {"visitor": None, "moderator": mona, "player": host, "suspended": host}
        self.user = (people | {"guest": self.guest}).get(role, outsider)

        self.rival, self.statement = rival, self.case.statements.last()
        self.rows = [self.case, self.games["playing"], Seat.objects.first(), Move.objects.first()]
        self.rows += [rival, self.entry]
        self.messages = {bool(message.circle_id): message for message in Message.objects.all()}

    def seat_the_guest(self):
        self.games["guest's"] = begin(self.guest, bot_count=1)
        deck = stack("5S", "6H", "2S")
        over = self.games["guest's over"] = begin(self.guest, bot_count=1, deck=deck)
        do(over, self.guest, "lift", "own")
        with writer.editing(over.pk) as table:
            writer.act(table, Call(1), Actor.BOT)
        do(over, self.guest, "leave")
        veiled = begin(self.guest, bot_count=1, deck=stack("5S", "AH", "3S"), **GLANCE)
        self.games["guest's veiled"] = do(veiled, self.guest, "lift", "own").game

    def address(self, name, game, arguments):
        row = next((r for r in self.rows if f"_{r._meta.model_name}_" in name), self.case)
        known = {
            "message_id": self.messages["link" in arguments].pk,
            "user_id": self.rival.pk,
            "statement_id": self.statement.pk,
            "object_id": row.pk,
            "token": self.season.token,
            "deal_id": self.case.game_id,
        }
        arguments = {
            key: known[key] if value is None else value for key, value in arguments.items()
        }
        if "link" in arguments:
            arguments["link"] = self.links[arguments["link"]]
        return reverse(name, kwargs=arguments | ({"game_id": self.games[game].pk} if game else {}))


def is_let_in(response):
    assert response.status_code < 500
    to_sign_in = any(page in response.get("Location", "") for page in ("login/", "signup/"))
    to_sign_in |= "lobby/private.html" in [template.name for template in response.templates]
    told_no = any(m.level == messages.ERROR for m in messages.get_messages(response.wsgi_request))
    return response.status_code < 400 and not to_sign_in and not told_no


def test_the_table_has_every_address():
    assert set(addresses(get_resolver().url_patterns)) == set(WHO_MAY)


@pytest.mark.parametrize("role", ROLES)
def test_each_person_may_do_what_the_table_says_and_no_more(role, mona, time):
    scene, client, surprises = Scene(role, mona), Client(), []
    if scene.user:
        client.force_login(scene.user)
        User.objects.filter(pk=scene.user.pk).update(is_active=role != "suspended")
    cookies, before = client.cookies, list(Game.objects.order_by("pk").values())
    for name, tries in WHO_MAY.items():
        for who, method, game, arguments, data in tries:
            cache.clear()
            client.cookies, address = deepcopy(cookies), scene.address(name, game, arguments)
            if data.get("version", 0) is None:  # a bot has played, in its own way
                data = {"version": scene.games[game].version}
            with transaction.atomic():
                let_in = is_let_in(getattr(client, method)(address, data))

                changed = list(Game.objects.order_by("pk").values()) != before
                made_a_guest = User.objects.filter(is_guest=True).count() > 1
                assert not made_a_guest or (method == "post" and let_in), name
                if let_in != (role in who) or (changed and not let_in):
                    surprises.append((name, method, game, let_in))
                transaction.set_rollback(True)
    assert surprises == []


@pytest.mark.parametrize("listed", [False, True])
def test_each_person_gets_the_sockets_that_are_theirs(site, mona, ann, ben, cy, guest, listed):
    game, guests = begin(ann, ben, listed=listed), begin(guest, bot_count=1)
    people = {"visitor": None, "stranger": cy, "player": ann, "suspended": ben, "moderator": mona}
    people["guest"] = guest
    visitors = {role: site.visitor(user) for role, user in people.items()}
    User.objects.filter(pk=ben.pk).update(is_active=False)
    who_may = {
        "/ws/home/": WITH_GUESTS,
        f"/ws/games/{game.pk}/": EVERYONE if listed else VIEWERS,
        "/ws/screen/": NOBODY,  # without a screen's cookie
        "/ws/else/": NOBODY,
    }

    def is_served(visitor, path):
        try:
            with visitor.socket(path) as socket:
                return bool(socket.recv(TIMEOUT))
        except (ConnectionClosed, InvalidStatus):
            return False

    assert len(who_may) == len(SOCKETS)
    who_may[f"/ws/games/{guests.pk}/"] = GUEST | MODERATOR
    for path, who in who_may.items():
        assert {r for r, visitor in visitors.items() if is_served(visitor, path)} == who & {*people}


@pytest.mark.parametrize("address", ["/players/%00/", "/admin/games/dispute/?state=%00"])
def test_a_nul_in_an_address_is_a_bad_request(client_of, mona, address):
    assert client_of(mona).get(address).status_code == 400
