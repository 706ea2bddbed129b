"""Requests that reach a real server at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

from django.contrib.admin.models import LogEntry

from games.models import Game, moderators
from games.moderation import disputes
from tests.support.tables import PASSWORD, begin, do, make_user, open_table, read, stack
from zouave_site.accounts.models import User

ROUNDS = 5


def at_once(*requests):
    barrier = Barrier(len(requests))

    def send(request):
        barrier.wait()
        return request()

    with ThreadPoolExecutor(len(requests)) as threads:
        replies = list(threads.map(send, requests))
    assert all(reply.status_code < 400 for reply in replies)
    return replies


def refusals(replies):
    return [reply.headers["HX-Trigger"] for reply in replies if "HX-Trigger" in reply.headers]


def test_many_taps_are_one_action(site, ann, ben):
    visitor = site.visitor(ann)
    for _ in range(ROUNDS):
        game = begin(ann, ben, deck=stack("5S", "6H 2D", ""))
        do(game, ann, "lift")

        replies = at_once(*[partial(visitor.act, game, 1, on="table:0")] * 4)

        assert len(refusals(replies)) == 3
        assert read(game).game.version == 2


def test_two_calls_are_one_and_the_slower_caller_is_told(site, ann, ben, cy):
    callers = [site.visitor(ben), site.visitor(cy)]
    for _ in range(ROUNDS):
        game = begin(ann, ben, cy, deck=stack("5S", "6H", "", ""))
        do(game, ann, "lift", "own")

        replies = at_once(*(partial(caller.act, game, 2, do="call") for caller in callers))

        table = read(game)
        (call,), (refusal,) = table.position.calls, refusals(replies)
        assert f"{table.names[call.by]} called first" in refusal


def test_a_call_against_a_lift_costs_the_loser_nothing(site, ann, ben, cy):
    lifter, caller = site.visitor(ben), site.visitor(cy)
    for _ in range(ROUNDS):
        game = begin(ann, ben, cy, deck=stack("5S", "6H", "", ""))
        do(game, ann, "lift", "own")

        replies = at_once(
            partial(lifter.act, game, 2, do="lift"), partial(caller.act, game, 2, do="call")
        )

        position = read(game).position
        assert (position.version, len(refusals(replies))) == (3, 1)
        assert position.false_calls == ()


def test_a_false_call_against_a_placement_lets_both_stand(site, ann, ben):
    placer, caller = site.visitor(ann), site.visitor(ben)
    for _ in range(ROUNDS):
        game = begin(ann, ben, deck=stack("5S", "6H 7H 2D", ""))
        do(game, ann, "lift", "table:0")

        replies = at_once(
            partial(placer.act, game, 2, on="table:0"), partial(caller.act, game, 2, do="call")
        )

        assert (read(game).game.version, refusals(replies)) == (4, [])


def test_one_of_many_gets_the_last_seat(site, ann):
    guests = [site.visitor(make_user(f"Guest {number}")) for number in range(4)]
    for _ in range(ROUNDS):
        game = open_table(ann)

        replies = at_once(*(partial(guest.post, f"/games/{game.pk}/join/") for guest in guests))

        assert [reply.headers["Location"] for reply in replies].count("/") == 3
        assert [seat.number for seat in read(game).seats] == [0, 1]


def test_two_who_ask_for_a_rematch_get_one(site, ann, ben):
    game = begin(ann, ben)
    do(game, ann, "leave")

    at_once(*(partial(site.visitor(u).post, f"/games/{game.pk}/rematch/") for u in (ann, ben)))

    assert read(Game.objects.exclude(pk=game.pk).get()).is_playing


def test_two_who_sign_up_under_one_name_get_one_account(site):
    sign_up = partial(site.visitor().post, "/accounts/signup/", password1=PASSWORD)

    replies = at_once(partial(sign_up, username="Dot"), partial(sign_up, username="DOT"))

    assert User.objects.count() == 1
    assert sum("That name is taken" in reply.text for reply in replies) == 1


def test_two_moderators_make_one_ruling(site, ann, ben, mona):
    second = make_user("Milo")
    moderators.appoint(second)
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    do(game, ann, "lift", "own")
    do(game, ben, "call")
    case = disputes.dispute_call(game.pk, 0, ann, "slip", "Oops")
    page = f"/admin/games/dispute/{case.pk}/change/"

    replies = at_once(
        *(
            partial(site.visitor(moderator).post, page, ruling="overturn", reason="Fair enough")
            for moderator in (mona, second)
        )
    )

    # The first goes on to the queue. The second is sent back to the case, to be told.
    assert {reply.headers["Location"] for reply in replies} == {page, "/admin/games/dispute/"}
    assert (LogEntry.objects.count(), read(game).game.version) == (1, 4)
