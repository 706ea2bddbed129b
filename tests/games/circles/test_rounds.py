import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections, transaction
from django.utils import timezone

from games.circles import members, rounds
from games.lobby import dealing
from games.models import Circle, Notice
from games.moderation import reports, rulings, sanctions
from games.players import blocks, holidays, personal_data
from games.words import Refused
from tests.support.site import eventually
from tests.support.tables import do, make_user, play_rightly, read


def deal(circle):
    """The next round's tables."""
    earlier = list(circle.games.values_list("pk", flat=True))
    rounds.deal(circle, circle.organiser, circle.rounds + 1)
    return [read(game) for game in circle.games.exclude(pk__in=earlier)]


def seated(tables):
    return sorted(name for table in tables for name in table.names)


def ends_in_order(circle, *users):
    [table] = deal(circle)
    for user in reversed(users[1:]):
        do(table.game, user, "leave")
    return table.game


def test_a_round_has_the_circles_settings_and_its_organiser_need_not_play(circle, client_of, ann):
    client, address = client_of(ann), circle.get_absolute_url()
    setup = {"name": "Us", "every": 0, "pace": "1d", "glance": "on", "deck_size": 40, "snap": 0}
    client.post(f"{address}setup/", setup)
    client.post(f"{address}sit-out/")

    client.post(f"{address}deal/")

    game = circle.games.get()
    assert (game.status, game.pace, game.glance, game.deck_size, game.snap, game.listed) == (
        *("playing", "1d", True, 40, 5, False),
    )
    assert seated([read(game)]) == ["Ben", "Cy"]


@pytest.mark.parametrize("sent", [{"round": 1}, {}])
def test_a_second_tap_deals_no_second_round(circle, client_of, ann, sent):
    for _ in range(2):
        client_of(ann).post(f"{circle.get_absolute_url()}deal/", sent)

    assert circle.games.count() == 1


def test_left_out_are_those_on_holiday_and_those_holding_cards_in_three_games(circle, ben, cy):
    for name in ("Dot", "Eve"):
        members.join(circle, make_user(name))
    holidays.begin(cy, 1)
    assert seated(deal(circle)) == ["Ann", "Ben", "Dot", "Eve"]
    deal(circle)
    [third] = deal(circle)
    with pytest.raises(Refused, match="hold cards in 3 of the circle's games"):
        deal(circle)

    holidays.end(cy)
    table = play_rightly(third.game, until=lambda table: table.position.out)

    assert table.is_playing
    assert seated(deal(circle)) == sorted(["Cy", table.names[table.position.out[0]]])


def test_two_with_a_block_between_them_never_share_a_table(circle, ben, cy):
    members.join(circle, make_user("Dot"))
    blocks.block(ben, cy)

    for _ in range(3):
        tables = deal(circle)
        assert len(seated(tables)) == 4
        assert not any({"Ben", "Cy"} <= set(table.names) for table in tables)


def test_a_schedule_deals_on_time_and_makes_up_one_round_after_an_outage(circle, time, ann):
    rounds.change_setup(circle, ann, every=7)
    first_due, dealt = circle.next_round_at, []

    for days in (6, 1, 0, 23):
        time.passes_with_the_site_down(days=days)
        rounds.deal_due()
        circle.refresh_from_db()
        dealt.append(circle.rounds)

    assert dealt == [0, 1, 1, 2]
    assert (circle.next_round_at - first_due).days == 28


def test_a_crash_while_dealing_leaves_the_round_to_be_dealt_whole(circle, time, ann, monkeypatch):
    for name in ("Dot", "Eve", "Fay"):
        members.join(circle, make_user(name))
    rounds.change_setup(circle, ann, every=3)
    time.passes(days=3)
    open_dealt, opened = dealing.open_dealt, []
    with monkeypatch.context() as patch:
        patch.setattr(dealing, "open_dealt", lambda *a: opened.append(open_dealt(*a)) or 1 / 0)
        rounds.deal_due()
    assert (len(opened), circle.games.count()) == (1, 0)

    time.passes(minutes=10)
    rounds.deal_due()

    assert circle.games.count() == 2


@pytest.mark.django_db(transaction=True)
def test_servers_and_taps_that_race_deal_one_round(ann, ben):
    circle = members.create(ann, "Us")
    members.join(circle, ben)

    def race(work):
        def run(_):
            work()
            connections.close_all()

        with ThreadPoolExecutor(4) as threads:
            list(threads.map(run, range(4)))

    race(lambda: rounds.deal(Circle.objects.get(), ann, 1))
    assert circle.games.count() == 1
    Circle.objects.update(every=3, next_round_at=timezone.now())
    race(rounds.deal_due)
    assert circle.games.count() == 2


def test_missing_a_whole_game_turns_deal_me_in_off_until_one_tap(circle, time, client_of, cy):
    [table] = deal(circle)
    while (table := play_rightly(table.game, until=lambda t: t.awaited.user == cy)).is_playing:
        time.passes(days=3)

    assert list(circle.memberships.filter(dealt_in=False)) == [cy.memberships.get()]
    assert Notice.objects.get(kind="sat-out", medium="site").user == cy
    assert seated(deal(circle)) == ["Ann", "Ben"]
    client_of(cy).post(f"{circle.get_absolute_url()}join/")
    assert "Cy" in seated(deal(circle))


def test_the_last_one_zouaved_wears_the_fez_at_every_table_and_a_void_takes_it_back(
    circle, time, client_of, ann, ben, cy, mona
):
    def in_fez():
        page = client_of(ann).get(running.game.get_absolute_url()).text
        return re.findall(r'portrait in-fez.*?class="cut">(\w+)', page)

    [running] = deal(circle)
    assert in_fez() == []
    ends_in_order(circle, ann, ben, cy)
    time.passes(hours=1)
    latest = ends_in_order(circle, cy, ann, ben)
    assert in_fez() == ["Ben"]

    rulings.rule(reports.file(latest, ben, "Hm."), mona, "void", "Unfair.")

    assert in_fez() == ["Cy"]


def test_nobody_wears_the_fez_once_its_wearer_has_gone(circle, client_of, ann, ben, cy):
    def is_worn():
        table, page = (client_of(ann).get(at.get_absolute_url()).text for at in (game, circle))
        return "portrait in-fez" in table, "fez-wearer" in page

    game = deal(circle)[0].game
    ends_in_order(circle, ann, ben, cy)
    assert is_worn() == (True, True)

    members.leave(circle, cy)

    assert is_worn() == (False, False)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("change", ["deletion", "suspension", "holiday"])
def test_a_round_waits_for_a_change_to_a_member_and_heeds_it(ann, ben, cy, mona, change):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer at a time.")
    circle = members.create(ann, "Us")
    for member in (ben, cy):
        members.join(circle, member)

    def deal_a_round():
        try:
            return deal(circle)
        finally:
            connections.close_all()

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        if change == "deletion":
            personal_data.delete(cy)
        elif change == "suspension":
            sanctions.suspend(cy, mona, "Rude.")
        else:
            holidays.begin(cy, 1)
        dealing = thread.submit(deal_a_round)
        eventually(lambda: dealing.done() or is_waiting())

    assert seated(dealing.result()) == ["Ann", "Ben"]
