"""What a request may cost, in queries and renders. The times are `make bench`'s business."""

from collections import Counter
from contextlib import contextmanager
from unittest import mock

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from jinja2 import Template

from games.circles import members, rounds
from games.home import lists, sockets
from games.lobby import rematches
from games.lobby.notices import Declined
from games.models import Game
from games.moderation import disputes, rulings
from games.moderation.notices import Reinstated
from games.notices import news
from games.play import clock, history
from games.players import ratings
from games.table import feeds, presence
from tests.support.pages import in_words
from tests.support.tables import (
    GLANCE,
    begin,
    begin_match,
    do,
    make_user,
    open_table,
    play_rightly,
    read,
    stack,
    watch,
)

pytestmark = pytest.mark.django_db(transaction=True)  # positions are kept only once committed


@contextmanager
def renders():
    counts, render = Counter(), Template.render

    def counted(template, context):
        counts[template.name] += 1
        return render(template, context)

    with mock.patch.object(Template, "render", counted):
        yield counts


@contextmanager
def watched(game, user_ids):
    for user_id in user_ids:
        room = feeds.enter(game.pk, (user_id, "en"))
    yield room
    for user_id in user_ids:
        feeds.leave(room, (user_id, "en"))
    assert game.pk not in feeds.feeds


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        request()
    return [
        query["sql"]
        for query in captured
        if query["sql"] not in ("BEGIN", "BEGIN IMMEDIATE", "COMMIT")
    ]


def act(client, game, **action):
    data = {"version": read(game).game.version, **action}
    return lambda: client.post(f"/games/{game.pk}/act/", data, headers={"HX-Request": "true"})


@pytest.mark.parametrize("turns", [1, 50])
def test_a_move_takes_the_same_few_queries_however_long_the_game(client_of, ann, ben, turns):
    game, client = begin(ann, ben), client_of(ann)
    client.get("/rules/")  # a sign-in is renewed once an hour
    for _ in range(turns):
        do(game, ann, "lift", "own")
        do(game, ben, "lift", "own")

    # The sign-in, its player, the game, its seats; the move, and the game again.
    assert len(queries(act(client, game, do="lift"))) == 6
    assert len(queries(act(client, game, on="own"))) == 7  # and the next player's notice


def test_a_move_in_a_circles_match_also_reads_only_the_other_deals_and_the_members(
    client_of, ann, ben
):
    circle = members.create(ann, "Us", deal_count=3, glance=False, snap=0)
    members.join(circle, ben)
    rounds.deal(circle, ann, 1)
    game = circle.games.get(deal_number=2)
    first, second = (seat.user for seat in read(game).seats)
    do(game, first, "lift", "own")
    do(game, second, "lift", "own")
    (client := client_of(first)).get("/rules/")

    assert len(queries(act(client, game, do="lift"))) == 6 + 2
    with CaptureQueriesContext(connection) as captured:
        act(client, game, on="own")()  # which the other deals' tabs show
    assert [query["sql"] for query in captured].count("COMMIT") == 1


def test_home_and_the_flow_read_only_the_games_that_they_show(client_of, ann):
    for number in range(20):
        begin_match(ann, make_user(f"Rival{number}"))
    client, loaded = client_of(ann), []

    def note(instance, **kwargs):
        loaded.append(instance)

    def games_read(address):
        loaded.clear()
        return client.get(address, follow=True).text, len({game.pk for game in loaded})

    post_init.connect(note, Game)
    (home, at_home), (_, in_the_flow) = games_read("/"), games_read("/games/next/")
    post_init.disconnect(note, Game)

    assert ("20 turns are waiting" in home, "10 more games" in in_words(home)) == (True, True)
    assert (at_home, in_the_flow) == (3 * lists.MAX_ROWS, 3)
    assert client.get("/?all").text.count('<li id="game-') == 20


@pytest.mark.parametrize("setup", [{}, GLANCE], ids=["at leisure", "at a glance"])
def test_no_veil_look_or_call_replays_the_game(ann, ben, setup):
    game = begin(ann, ben, **setup)
    table = play_rightly(game, until=lambda table: table.game.version > 30 and table.view.held)
    player, caller = (ann, ben) if table.to_play.user == ann else (ben, ann)
    history._whole.clear()  # as other games would have done

    def slip_and_call():
        do(game, player, "own")
        if game.glance:
            watch(game, caller)
        do(game, caller, "call")

    with watched(game, [ann.pk, ben.pk]) as room:
        asked = queries(slip_and_call)

    assert "call-scenes" in async_to_sync(room.at_least)(0, "en").for_user(ann.pk)
    assert [sql for sql in asked if "games_deal" in sql] == []


def test_a_game_that_another_server_finished_is_replayed_once(client_of, ann, ben):
    game, client = begin(ann, ben), client_of(ann)
    play_rightly(game, until=lambda table: table.game.version > 20)
    as_last_seen_here = history._latest[game.pk]
    play_rightly(game)
    history._latest[game.pk] = as_last_seen_here

    def look_back():
        client.get(game.get_absolute_url())
        client.get(f"/games/{game.pk}/replay/?at=3")

    look_back()

    assert [sql for sql in queries(look_back) if '"games_move"."number" <' in sql] == []


@pytest.mark.parametrize("watchers", [1, 200])
def test_a_move_is_drawn_once_a_seat_and_once_for_all_watchers(client_of, ann, ben, watchers):
    game = begin(ann, ben, listed=True)
    lift, viewers = act(client_of(ann), game, do="lift"), [ann.pk, ben.pk, *range(-watchers, 0)]

    def push_to_everyone():
        for user_id in viewers:
            async_to_sync(room.at_least)(game.revision + 1, "en").for_user(user_id)

    with watched(game, viewers) as room:
        with renders() as drawn:
            lift()
        with renders() as drawn_in_the_event_loop:
            assert queries(push_to_everyone) == []

    assert (drawn["table/live.jinja"], drawn["table/lines.jinja"]) == (3, 1)
    assert not drawn_in_the_event_loop


def test_a_move_is_not_drawn_for_those_who_are_away(client_of, ann, ben, cy):
    game = begin(ann, ben, cy)
    with watched(game, [ben.pk]), renders() as drawn:
        act(client_of(ann), game, do="lift")()
    assert drawn["table/live.jinja"] == 2  # Ben's push and Ann's reply


@pytest.fixture
def pages(client_of, ann, mona):
    player, moderator = client_of(ann), client_of(mona)
    return {
        "home": lambda: player.get("/"),
        "leaderboard": lambda: player.get("/leaderboard/"),
        "profile": lambda: player.get("/players/Ann/"),
        "queue": lambda: moderator.get("/admin/games/dispute/"),
        "tick": clock.tick,
        "lobby": sockets.lobby_stamp,
    }


def add_games(ann, name):
    rival = make_user(name)
    open_table(rival, listed=True)
    open_table(ann)
    finished, running = (begin(ann, rival, deck=stack("5S", "6H", ""), listed=True) for _ in "12")
    do(finished, ann, "leave")
    rematches.rematch(finished.pk, rival)
    do(running, ann, "lift", "own")
    do(running, rival, "call")
    disputes.dispute_call(running.pk, 0, ann, "slip", "Oops.")
    ratings.update()


def test_lists_take_no_more_queries_for_more_games(time, pages, ann):
    def counts():
        for request in pages.values():
            request()
        return {name: len(queries(request)) for name, request in pages.items()}

    add_games(ann, "Ben")
    few = counts()
    add_games(ann, "Cy")
    add_games(ann, "Dot")

    assert counts() == few


def test_home_takes_the_same_queries_for_three_games_as_for_thirty_and_replays_none(client_of, ann):
    client = client_of(ann)

    def with_games(numbers):
        for number in numbers:
            rival = make_user(f"Rival{number}")
            game = begin(rival, ann, deck=stack("5S", "6H", "7S"), **(GLANCE if number % 2 else {}))
            do(game, rival, "lift", "own")
            if game.glance:
                watch(game, ann)
            do(game, ann, "call", *["lift", "own"][: number % 3])
        assert client.get("/?all").text.count("You caught") == numbers.stop
        history._latest.clear()
        history._whole.clear()
        return queries(lambda: client.get("/"))

    for_three, for_thirty = with_games(range(3)), with_games(range(3, 30))

    assert len(for_three) == len(for_thirty)
    assert [sql for sql in for_thirty if "games_deal" in sql] == []


def test_news_takes_the_same_queries_for_one_piece_as_for_thirty_and_replays_nothing(
    client_of, ann, mona
):
    client = client_of(ann)
    client.get("/")

    def for_news():
        history._latest.clear()
        history._whole.clear()
        return queries(lambda: news.read(ann))

    Reinstated.post(ann)
    Declined.post(open_table(ann), mona)
    members.join(circle := members.create(mona, "Hers"), ann)
    members.remove(circle, mona, ann)
    for_one = for_news()
    for name in ("Ben", "Cy", "Dot", "Eve", "Fay"):
        rival = make_user(name)
        Declined.post(open_table(ann), rival)
        circle = members.create(rival, "Theirs")
        members.join(circle, ann)
        members.remove(circle, rival, ann)
        game = begin(ann, rival, deck=stack("5S", "6H", "7S"))
        do(game, ann, "lift", "own")
        do(game, rival, "call", "lift", "own", "leave")
        rulings.rule(disputes.dispute_call(game.pk, 0, ann, "slip", "Oh."), mona, "uphold", "No.")
        begin(rival, ann)

    assert len(news.read(ann).ids) > 30
    assert len(for_news()) == len(for_one) == 4
    assert [sql for sql in queries(lambda: client.get("/")) if "games_deal" in sql] == []


def test_no_list_reads_through_every_game(time, pages, ann):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL rightly scans tables as small as these.")
    add_games(ann, "Ben")
    plans = []
    for sql in (sql for request in pages.values() for sql in queries(request)):
        plans += [row[-1] for row in connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}")]

    large = ("games_game", "games_seat", "games_move", "games_dispute", "accounts_user")
    large += ("games_notice",)
    assert any("game_lobby" in plan for plan in plans)
    assert [plan for plan in plans if plan.startswith(tuple(f"SCAN {t}" for t in large))] == []


def test_a_quiet_table_lets_go_of_its_frames_and_can_read_them_again(ann, ben):
    game = begin(ann, ben)
    with watched(game, [ann.pk]) as room:
        frames = feeds.frames_of(read(game))

        room.rest()
        assert feeds.frames_of(read(game)) is frames
        room.rest()
        read_again = feeds.frames_of(read(game))

    assert read_again is not frames
    assert read_again.for_user(ann.pk) == frames.for_user(ann.pk)


def test_what_many_pages_have_seen_is_saved_in_one_statement(ann, ben, cy):
    seats = read(begin(ann, ben, cy)).seats
    presence.note_all_seen({seats[0].pk: 5})

    made = queries(lambda: presence.note_all_seen({seat.pk: seat.number for seat in seats}))

    assert sum(sql.startswith('UPDATE "games_seat"') for sql in made) == 1
    assert [seat.seen_version for seat in read(seats[0].game).seats] == [5, 1, 2]
