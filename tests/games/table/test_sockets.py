"""Pushes, through a real server."""

import re
import socket as sockets

import pytest
from django.utils import timezone
from websockets import ConnectionClosed, InvalidStatus

from games.lobby import seating
from games.models import Drop
from games.moderation import reports
from tests.support.site import TIMEOUT, attribute, eventually
from tests.support.tables import PASSWORD, begin, do, open_table, read
from tests.support.tweaks import catch_up_often, tweaked


def frame(socket):
    return socket.recv(TIMEOUT)


def closing_code(socket):
    """Fails if any table is pushed first."""
    with pytest.raises(ConnectionClosed) as closed:
        frame(socket)
    return closed.value.rcvd.code


def test_each_viewer_gets_the_table_on_connecting_and_after_each_move(site, ann, ben):
    game = begin(ann, ben, listed=True)
    player = site.visitor(ann)
    with (
        player.watch(game) as own,
        site.visitor(ben).watch(game) as rival,
        site.visitor().watch(game) as watcher,
    ):
        everyone = (own, rival, watcher)
        assert [attribute(frame(socket), "version") for socket in everyone] == ["0"] * 3

        player.act(game, 0, do="lift")

        frames = [frame(socket) for socket in everyone]
    assert [attribute(html, "version") for html in frames] == ["1"] * 3
    assert [attribute(html, "seat") for html in frames] == ["0", "1", None]
    assert ['name="on"' in html for html in frames] == [True, False, False]


@tweaked(catch_up_often)
def test_a_change_made_behind_the_servers_back_still_arrives(site, ann, ben):
    game = begin(ann, ben)
    with site.visitor(ben).watch(game) as socket:
        frame(socket)

        do(game, ann, "lift")

        assert attribute(frame(socket), "version") == "1"


def test_an_unlisted_game_closes_to_strangers_as_it_begins(site, ann, ben, cy, mona):
    game = open_table(ann)
    with site.visitor(cy).watch(game) as stranger, site.visitor(mona).watch(game) as moderator:
        waiting = frame(stranger)
        frame(moderator)

        site.visitor(ben).post(f"/games/{game.pk}/join/")

        assert closing_code(stranger) == 4403
        begun = frame(moderator)
        assert attribute(begun, "status") == "playing"
        assert int(attribute(begun, "revision")) > int(attribute(waiting, "revision"))
    for user in (cy, None):
        with site.visitor(user).watch(game) as latecomer:
            assert closing_code(latecomer) == 4403


def test_another_sites_page_gets_no_socket(site, ann, ben):
    path = f"/ws/games/{begin(ann, ben).pk}/"
    for origin in ("http://example.org", f"http://127.0.0.1:{site.port + 1}"):
        with pytest.raises(InvalidStatus), site.visitor(ann).socket(path, origin=origin):
            pass


def test_a_socket_ends_with_its_sign_out_or_a_password_change(site, ann, ben):
    game = begin(ann, ben, listed=True)
    phone, laptop, tablet = (site.visitor(ann) for _ in range(3))
    with phone.watch(game) as on_phone, laptop.watch(game) as on_laptop:
        frame(on_phone)
        frame(on_laptop)

        phone.post("/accounts/logout/")
        assert closing_code(on_phone) == 4401
        laptop.act(game, 0, do="lift")
        assert attribute(frame(on_laptop), "version") == "1"

        new = {"password1": "gold-and-cream", "password2": "gold-and-cream"}
        tablet.post("/accounts/password/change/", oldpassword=PASSWORD, **new)
        assert closing_code(on_laptop) == 4401


def test_a_socket_ends_with_a_suspension(site, ann, ben, mona):
    game = begin(ann, ben)
    case = reports.file(game, ben, "Look")
    with site.visitor(ann).socket("/ws/home/") as socket:
        frame(socket)

        site.visitor(mona).post(
            f"/admin/games/dispute/{case.pk}/change/", sanction=f"suspend:{ann.pk}", why="Cheating"
        )

        with pytest.raises(ConnectionClosed, match="4401"):
            [frame(socket) for _ in range(3)]  # her game's end may be pushed first


def test_the_home_page_hears_when_the_turn_comes(site, ann, ben):
    game = begin(ann, ben)
    do(game, ann, "lift")
    with site.visitor(ben).socket("/ws/home/") as socket:
        frame(socket)

        site.visitor(ann).act(game, 1, on="own")

        assert eventually(lambda: frame(socket) == "changed")  # the lobby is told of too


def test_a_socket_tells_who_watches_what_they_saw_and_when_they_dropped(site, ann, ben):
    game = begin(ann, ben)
    do(game, ann, "lift")
    with site.visitor(ben).watch(game) as socket:
        frame(socket)
        eventually(lambda: ben.seats.get().is_watching)
        assert ben.seats.get().seen_version is None

        socket.send("seen 99")
        assert eventually(lambda: ben.seats.get().seen_version) == 1
        socket.send("hidden")
        eventually(lambda: not ben.seats.get().is_watching)
    with site.visitor(ann).watch(game) as socket:
        frame(socket)
        socket.socket.shutdown(sockets.SHUT_RDWR)

        assert [drop.seat.user for drop in eventually(Drop.objects.all)] == [ann]


def test_a_page_of_release_1_1_is_told_to_reload_once_it_is_in_view(site, ann, ben):
    with site.visitor(ann).watch(begin(ann, ben)) as socket:
        frame(socket)
        socket.send("hidden")
        socket.send("ping")
        assert frame(socket).startswith("pong")

        socket.send("visible")

        assert closing_code(socket) == 4401


@pytest.mark.restarts
def test_bots_carry_on_after_a_restart(site, ann):
    game = begin(ann, bot_count=2)
    site.kill()
    do(game, ann, "lift", "own")

    site.start()

    eventually(lambda: read(game).game.version > 3)
    assert game.moves.last().actor == "bot"


def test_a_page_that_gives_up_on_its_connection_counts_as_a_drop_unless_hidden(site, ann, ben):
    game = begin(ann, ben)
    edition = re.search(r'data-edition="(\w+)"', site.visitor().get("/").text)[1]
    for player, state in ((ben, "hidden"), (ann, f"visible {edition}")):
        with site.visitor(player).watch(game) as socket:
            frame(socket)
            socket.send(state)
            socket.close(4000)

    assert [drop.seat.user for drop in eventually(Drop.objects.all)] == [ann]


def test_a_live_waiting_table_says_who_is_missing_as_they_come_and_go(site, ann, ben):
    game = open_table(ann, seats=3, pace="30s")
    seating.join(game.pk, ben)

    def wait_until_ben(socket, *, is_missing):
        while ("not here" in frame(socket)) != is_missing:
            pass

    with site.visitor(ann).watch(game) as host:
        wait_until_ben(host, is_missing=False)
        ben.seats.update(watching_until=timezone.now())  # his page never opened a socket
        wait_until_ben(host, is_missing=True)
        with site.visitor(ben).watch(game):
            wait_until_ben(host, is_missing=False)
        wait_until_ben(host, is_missing=True)

    assert not ben.seats.get().is_watching
