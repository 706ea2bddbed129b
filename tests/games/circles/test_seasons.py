"""A season: its points, its final, its dates and its champion."""

import json
import re
from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games.circles import members, points, rounds, seasons
from games.models import Circle, Game, Seat
from games.moderation import sanctions
from games.play import taps
from games.players import blocks, holidays, personal_data
from games.words import Refused
from tests.support.clocks import do_what_is_due
from tests.support.pages import in_words, news_of
from tests.support.tables import (
    do,
    honours_in,
    let_stand,
    make_user,
    play_rightly,
    read,
    rigged,
    stack,
    void,
)


def deal(circle):
    circle.refresh_from_db()
    rounds.deal(circle, circle.organiser, circle.rounds + 1)
    season = circle.seasons.last()
    return list(season.games.filter(round=season.dealt, deal_number=1).order_by("created_at"))


def end(game, *first):
    """End a game with these players first, in this order, and the rest by their names."""
    users = sorted((seat.user for seat in read(game).seats), key=lambda user: user.username)
    order = [user for user in first if user in users] + [
        user for user in users if user not in first
    ]
    for user in reversed(order[1:]):
        taps.leave(game, user.pk)


def end_deal(game, *last_first):
    """Everyone takes two turns in person, and then these leave in this order."""
    for _ in range(2 * game.seat_count):
        while (table := read(game)).has_look_due:
            let_stand(game, table.awaited.user)
        do(game, table.awaited.user, "lift", "own")
    for user in last_first:
        if read(game).is_playing:
            do(game, user, "leave")


def set_up(circle, **setup):
    rounds.change_setup(circle, circle.organiser, **setup)


def wait(time, **length):
    time.passes(**length)
    seasons.attend_to_due()


def table_of(season):
    return {row.user.username: row.points for row in points.standings(season)}


def champions(season):
    return sorted(user.username for user in season.champions.all())


def finalists(circle):
    return read(circle.games.get(round=None, deal_number=1)).names


@pytest.fixture
def page(circle, client_of):
    return lambda user: in_words(client_of(user).get(circle.get_absolute_url()).text)


@pytest.fixture
def six(circle, ann, ben, cy):
    """The members of a club with seasons of one round."""
    others = [make_user(name) for name in ("Dee", "Eve", "Fay")]
    for member in others:
        members.join(circle, member)
    set_up(circle, season_rounds=1)
    return [ann, ben, cy, *others]


# Points.


@pytest.mark.parametrize("given", [[12, 0], [12, 6, 0], [12, 8, 4, 0], [12, 9, 6, 3, 0]])
def test_the_places_are_evenly_spaced_from_twelve_to_none(time, ann, given):
    circle = members.create(ann, "Us")
    for name in ("Ben", "Cy", "Dee", "Eve")[: len(given) - 1]:
        members.join(circle, make_user(name))

    end(*deal(circle))

    assert list(table_of(circle.seasons.get()).values()) == given


def test_a_match_is_one_table_and_a_tie_shares_its_places(circle, client_of, ann, ben, cy):
    set_up(circle, deal_count=3)
    [game] = deal(circle)
    for one, last, second in zip(game.all_deals(), (cy, ben, ann), (ben, cy, ben), strict=True):
        end_deal(one, last, second)

    # They beat 4, 2 and 3 rivals. Then all three beat 3.
    assert table_of(game.season) == {"Ann": 12, "Cy": 6, "Ben": 0}
    [game] = deal(circle)
    for one, last, second in zip(game.all_deals(), (ann, ben, cy), (ben, cy, ann), strict=True):
        end_deal(one, last, second)

    assert table_of(game.season) == {"Ann": 18, "Cy": 12, "Ben": 6}
    assertContains(client_of(ben).get(game.get_absolute_url()), "standings: <strong>+6</strong>")


def test_a_void_takes_a_tables_points_away_until_the_season_has_closed(circle, ann, ben, mona):
    set_up(circle, season_rounds=2)
    [first], [second] = deal(circle), deal(circle)
    end(first, ben)
    void(first, ann, mona)
    assert set(table_of(first.season).values()) == {0}

    end(second, ann)
    void(second, ben, mona)
    assert (table_of(first.season)["Ann"], champions(first.season)) == (12, ["Ann"])


def test_a_table_played_mostly_by_a_stand_in_gives_nothing(circle, time, client_of, ann, ben, cy):
    members.sit_out(circle, cy)
    [game] = deal(circle)
    while read(game).is_playing:
        table = read(game)
        if table.awaited.user == ben or not table.awaited.is_manned:
            time.passes(days=3, seconds=1)
        elif table.has_look_due:
            let_stand(game, ann)
        else:
            do(game, ann, "lift", "own")

    assert read(game).seat_of(ben.pk).place == 1
    assert table_of(game.season) == {"Ann": 0, "Ben": 0}
    assertContains(client_of(ben).get(game.get_absolute_url()), "No points for you")


# A family.


def test_a_family_that_touches_no_setting_gets_a_champion(time, client_of, ann, ben):
    made = client_of(ann).post("/circles/new/", {"name": "Us", "every": 1, "deal_count": 3})
    circle = Circle.objects.get()
    members.join(circle, ben)
    for number, winner in enumerate([ben, ann, ben, ben], 1):
        time.passes(hours=24)
        rounds.deal_due()
        assert f"Season 1 Round {number} of 4" in in_words(client_of(ann).get(made.url).text)
        end(last := circle.games.get(round=number, deal_number=1), winner)

    season = circle.seasons.get()
    assert (champions(season), honours_in(circle)) == (
        ["Ben"],
        {ben.pk: ("laurel",), ann.pk: ("fez",)},
    )
    assert "You are champion of “Us”" in " | ".join(news_of(client_of(ben)))
    assert "Ben is champion of “Us”" in " | ".join(news_of(client_of(ann)))
    for address in (last.get_absolute_url(), made.url):
        assertContains(client_of(ann).get(address), 'id="to-crowning"')
    assertContains(client_of(ann).get(season.get_absolute_url()), "Champion!")
    assert "champion" not in " | ".join(news_of(client_of(ann)))
    assertNotContains(client_of(ann).get(made.url), 'id="to-crowning"')

    time.passes(hours=24)
    rounds.deal_due()
    assert "Season 2 Round 1 of 4" in in_words(client_of(ann).get(made.url).text)
    game = circle.games.filter(ended_at=None).first()
    assertContains(client_of(ann).get(game.get_absolute_url()), "portrait in-laurel")


def test_a_tie_shares_the_title_which_stays_whoever_leaves(circle, page, ann, ben, cy):
    set_up(circle, season_rounds=2)
    end(*deal(circle), ben, cy)
    end(*deal(circle), cy, ben)
    season = circle.seasons.get()
    assert champions(season) == ["Ben", "Cy"]
    assert json.loads("".join(personal_data.export(cy)))["titles"] == ["The Family: Season 1"]

    members.leave(circle, ben)
    personal_data.delete(cy)

    assert f"Champions Ben, Former player {cy.pk} Season 1" in page(ann)
    assert list(table_of(season).values()) == [18, 18, 0]


def test_with_no_points_there_is_no_champion(circle, page, ann, ben, mona):
    set_up(circle, season_rounds=1)
    void(*deal(circle), ben, mona)

    assert circle.seasons.get().is_over
    assert "Champion" not in page(ann)
    assert not ann.notices.filter(kind="crowned")


def test_someone_who_has_gone_is_not_crowned(circle, ann, ben, cy):
    set_up(circle, season_rounds=2)
    end(*deal(circle), cy, ben)
    members.leave(circle, cy)
    end(*deal(circle), ann)
    assert (table_of(season := circle.seasons.get()), champions(season)) == (
        {"Ann": 12, "Ben": 6},
        ["Ann"],
    )


def test_a_shared_crowning_shows_an_outsider_only_the_champion(
    circle, client, client_of, ann, ben, mona
):
    set_up(circle, season_rounds=1)
    end(*deal(circle), ben)
    address, dot = circle.seasons.get().get_absolute_url(), make_user("Dot")

    shown = client.get(address)
    assertContains(shown, "Ben is champion of “The Family”")
    for secret in (circle.link, "Ann", "Cy"):
        assertNotContains(shown, secret)
    blocks.block(ben, dot)
    assert client_of(dot).get(address).status_code == 404
    sanctions.suspend(ben, mona, "Rude.")
    assert (client.get(address).status_code, client_of(ann).get(address).status_code) == (404, 200)


@pytest.mark.parametrize(("sent", "kept"), [("6", 6), (" 12 ", 12), ("", 4), ("0", 4), ("13", 4)])
def test_the_organiser_chooses_the_length_of_the_next_season(circle, client_of, ann, sent, kept):
    deal(circle)
    form = {"name": "Us", "every": 0, "pace": "3d", "deck_size": 28, "snap": 5}
    reply = client_of(ann).post(
        f"{circle.get_absolute_url()}setup/", form | {"season_rounds": sent}
    )

    assert reply.status_code == (200 if sent in ("0", "13") else 302)
    assert (Circle.objects.get().season_rounds, circle.seasons.get().length) == (kept, 4)


# The final.


def test_the_top_four_play_a_final_that_every_member_can_watch(circle, client_of, page, six):
    first, second = deal(circle)
    end(first)
    assert "Those above the line reach the final" in page(six[0])
    end(second)

    season = circle.seasons.get()
    *top, fifth, _ = (row.user for row in points.standings(season))
    final = season.games.get(round=None, deal_number=1)
    assert (finalists(circle), final.all_deals().count()) == ([str(user) for user in top], 3)
    assert "You have reached the final of “The Family”" in " | ".join(news_of(client_of(top[3])))
    assert "final" not in " | ".join(news_of(client_of(fifth)))
    assert "Season 1 The final" in page(fifth)
    assertContains(client_of(fifth).get(final.get_absolute_url()), "The final")

    end(final, top[3])
    assert champions(season) == [top[3].username]
    assertContains(client_of(fifth).get(final.get_absolute_url()), 'id="to-crowning"')
    assert client_of(fifth).get(f"/games/{final.pk}/circle/").url == circle.get_absolute_url()


@pytest.mark.parametrize("why", ["gone", "deleted", "suspended", "sitting out", "holiday", "block"])
def test_a_seat_in_the_final_passes_to_the_next(circle, mona, six, why):
    first, second = deal(circle)
    end(first)
    winner, runner_up, _ = (seat.user for seat in first.seats.order_by("place"))
    {
        "gone": lambda: members.leave(circle, winner),
        "deleted": lambda: personal_data.delete(winner),
        "suspended": lambda: sanctions.suspend(winner, mona, "Rude."),
        "sitting out": lambda: members.sit_out(circle, winner),
        "holiday": lambda: holidays.begin(winner, 5),
        "block": lambda: blocks.block(winner, runner_up),
    }[why]()
    end(second)

    seated = read(circle.games.get(round=None, deal_number=1)).user_ids
    assert (len(seated), winner.pk in seated, runner_up.pk in seated) == (4, False, True)


def test_level_points_go_by_wins_and_then_by_lot(circle, six):
    deal(circle)
    season = circle.seasons.get()
    season.scores.update(points=6)
    season.scores.filter(user=six[5]).update(won=True)

    orders = set()
    for season.token in "abcdef":
        orders.add(order := tuple(row.user for row in points.standings(season)))
        assert order == tuple(row.user for row in points.standings(season, six[::-1]))
        assert order[0] == six[5]
    assert len(orders) > 1


def test_with_fewer_than_two_to_play_it_most_points_wins(circle, six):
    tables = deal(circle)
    for member in six[1:]:
        members.sit_out(circle, member)
    for game in tables:
        end(game)

    winners = Seat.objects.filter(place=1).values_list("user__username", flat=True)
    assert champions(circle.seasons.get()) == sorted(winners)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_void_final_gives_the_title_to_most_points(circle, client_of, mona, six, is_over):
    for game in deal(circle):
        end(game)
    season = circle.seasons.get()
    first, second, _, fourth, *_ = (row.user for row in points.standings(season))
    final = season.games.get(round=None, deal_number=1)
    if is_over:
        end(final, fourth)

    void(final, first, mona)

    assert set(season.champions.all()) == {first, second}
    assert {pk for pk, worn in honours_in(circle).items() if "laurel" in worn} == {
        first.pk,
        second.pk,
    }
    assert "share the title" in " | ".join(news_of(client_of(fourth)))
    assertContains(client_of(fourth).get(season.get_absolute_url()), "voided the final")


def test_a_round_that_is_voided_during_the_final_gives_nothing(circle, mona, six):
    for game in deal(circle):
        end(game)
    winner = game.seats.get(place=1).user

    void(game, winner, mona)

    assert table_of(game.season)[winner.username] == 0
    assert circle.seasons.get().is_in_its_final


def test_whoever_would_lose_their_place_is_warned(circle, client_of, page, six):
    deal(circle)
    members.sit_out(circle, six[1])

    assert "passes to the next" in page(six[1])
    assert "passes to the next" not in page(six[2])
    asked = client_of(six[2]).post(f"{circle.get_absolute_url()}leave/", {"ask": 1})
    assertContains(asked, "You give up your place in the season.")


def test_the_next_season_begins_during_a_final_but_keeps_back_its_last_round(
    circle, time, page, six
):
    for game in deal(circle):
        end(game)
    set_up(circle, season_rounds=4, every=Circle.Every.WHEN_OVER, pace="7d")
    for _ in range(3):  # so the final is not one of a player's three games
        tables = deal(circle)
        assert sum(game.seat_count for game in tables) == 6
    for game in circle.seasons.last().games.all():
        end(game)

    assert "Round 4 is the last, and waits" in page(six[0])
    assert Circle.objects.get().next_round_at is None
    with pytest.raises(Refused, match="waits until the season before"):
        deal(circle)

    end(circle.games.get(round=None, deal_number=1))
    time.passes(hours=24)
    rounds.deal_due()
    assert circle.seasons.last().is_all_dealt


# Dates.


@pytest.mark.parametrize(("pace", "days"), [("1d", 14), ("3d", 30), ("7d", 70)])
def test_the_date_is_ten_turns_from_the_last_deal_and_a_holiday_does_not_move_it(
    circle, page, pace, days
):
    set_up(circle, season_rounds=2, pace=pace)
    deal(circle)
    assert "close" not in page(circle.organiser)
    [game] = deal(circle)
    holidays.begin(awaited := read(game).awaited.user, 21)

    assert circle.seasons.get().closes_at == timezone.now() + timedelta(days=days)
    assert re.search(rf"The rounds close by .* Waiting for .*{awaited}", page(circle.organiser))


@pytest.fixture
def stalled(circle, time):
    """A season's one game, which has 14 days."""
    set_up(circle, season_rounds=1, pace="1d")
    with rigged(stack("3C", "4H 2D", "7S 2S", "")):
        [game] = deal(circle)
    return game


def test_a_game_that_outlasts_its_date_is_scored_as_it_stands_and_goes_on_for_fun(
    circle, time, page, client_of, stalled
):
    first, second, third = (seat.user for seat in read(stalled).seats)
    do(stalled, first, "lift", "table:0", "own")
    let_stand(stalled, second)
    do(stalled, second, "lift", "table:0", "own")  # a misfit, which would tie for the lead
    holidays.begin(third, 21)
    set_up(circle, every=Circle.Every.WHEN_OVER)

    wait(time, days=13, hours=23)
    assert not circle.seasons.get().is_over
    wait(time, hours=1, seconds=2)

    # The third ties with the second, but has held the game up without ever playing.
    as_it_stood = {first.username: 12, second.username: 3, third.username: 0}
    assert (table_of(stalled.season), champions(stalled.season)) == (as_it_stood, [first.username])
    assert re.search(r"For\sfun", page(first))
    rounds.deal_due()
    assert circle.seasons.count() == 2
    assertContains(client_of(third).get(stalled.get_absolute_url()), "· For fun")
    end(stalled, third)
    assertContains(client_of(third).get(stalled.get_absolute_url()), "The rest was for fun.")
    assert (table_of(stalled.season), champions(stalled.season)) == (as_it_stood, [first.username])


def test_whoever_is_awaited_near_the_date_is_told_once(time, client_of, stalled):
    first, second, third = (seat.user for seat in read(stalled).seats)
    holidays.begin(first, 21)

    def told():
        return [
            user
            for user in (first, second, third)
            if "Time is short" in " | ".join(news_of(client_of(user)))
        ]

    wait(time, days=10, hours=23)
    assert told() == []
    for _ in range(2):
        wait(time, hours=1, seconds=2)
    assert told() == [first]
    assert "2 days left" in client_of(first).get("/").text  # and not those of the holiday
    assert first.notices.filter(kind="closing", medium="site").count() == 1
    do(stalled, first, "lift", "own")
    wait(time, hours=1, seconds=2)
    assert told() == [second]


def test_a_final_has_a_date_too(circle, time, six):
    set_up(circle, pace="1d")
    for game in deal(circle):
        end(game)
    for member in six:
        holidays.begin(member, 21)

    wait(time, days=14, seconds=2)

    assert circle.seasons.get().is_over
    # The other three were each to lead a deal, and have missed the final.
    assert champions(circle.seasons.get()) == finalists(circle)[3:]
    assert circle.games.filter(ended_at=None).count() == 3


def test_a_season_with_no_round_for_sixty_days_closes_as_it_is(circle, time, page, six):
    set_up(circle, season_rounds=4)
    for game in deal(circle):
        end(game)

    wait(time, days=59)
    assert "Unless a round is dealt, the season closes" in page(six[0])
    wait(time, days=1, seconds=2)

    assert len(champions(circle.seasons.get())) == 2
    assert deal(circle)[0].season.number == 2


def test_time_that_the_site_was_down_is_added_to_the_date(circle, time, stalled):
    holidays.begin(read(stalled).awaited.user, 21)
    closes_at = circle.seasons.get().closes_at
    wait(time, days=13)

    time.traveller.shift(timedelta(days=2))
    seasons.attend_to_due()  # which may run before the clock does

    season = circle.seasons.get()
    assert (season.is_over, season.closes_at) == (False, closes_at + timedelta(days=2))


def test_a_circle_that_closes_crowns_nobody(circle, time, client, ann, ben, cy, stalled):
    for member in (ann, ben, cy):
        members.leave(circle, member)
    end(stalled)
    wait(time, days=15)

    assert champions(stalled.season) == []


def test_the_page_makes_the_same_queries_however_long_the_roll(circle, client_of, ann):
    set_up(circle, season_rounds=1)
    counts, client = [], client_of(ann)
    for _ in range(8):
        end(*deal(circle))
        with CaptureQueriesContext(connection) as queries:
            shown = client.get(circle.get_absolute_url()).text
        counts.append(len(queries))

    assert len(set(counts[1:])) == 1
    assert shown.count("/champions/") == 6 + 1  # and the next step
    assert client.get(f"{circle.get_absolute_url()}?roll").text.count("/champions/") == 8 + 1


# A club.


def count_apart(season, absent):
    """The points by the guide, from nothing but the place of each seat in each deal."""
    tables, totals = defaultdict(Counter), Counter()
    for seat in Seat.objects.filter(game__season=season, game__round__gt=0, game__void=False):
        tables[seat.game.first_deal_id][seat.user] += seat.game.seat_count - seat.place
    for table in tables.values():
        ladder = [Fraction(12 * step, len(table) - 1) for step in range(len(table))]
        worst_first = sorted(table.values())
        for user, beaten in table.items():
            shared = [step for step, own in zip(ladder, worst_first, strict=True) if own == beaten]
            totals[user] += 0 if user in absent else sum(shared) / len(shared)
    return totals


def test_a_club_of_twenty_four_through_two_seasons(time, dice, mona):
    club = [make_user(f"Member {letter}") for letter in "ABCDEFGHJKLMNOPQRSTUVWXZ"]
    secretary, late, tripper, ghost, blocker, blocked, *_ = club
    circle = members.create(secretary, "The Club", every=1, deal_count=3, season_rounds=2)
    for member in club[2:]:
        members.join(circle, member)
    blocks.block(blocker, blocked)

    def next_round():
        time.passes(hours=24)
        rounds.deal_due()
        season = circle.seasons.last()
        tables = list(season.games.filter(round=season.dealt, deal_number=1).order_by("pk"))
        assert {game.seat_count for game in tables} <= {3, 4}
        assert not any({blocker.pk, blocked.pk} <= set(read(game).user_ids) for game in tables)
        return tables

    def finish(game):
        """By chance, deal by deal, and so with ties."""
        for one in game.all_deals().order_by("deal_number"):
            seats = dice.sample(read(one).seats, game.seat_count)
            end_deal(one, *(seat.user for seat in seats))

    def check(season):
        apart = count_apart(season, absent={ghost})
        expected = {user.username: total for user, total in apart.items() if user.is_active}
        assert {name: total for name, total in table_of(season).items() if total} == {
            name: total for name, total in expected.items() if total
        }
        [final] = season.games.filter(round=None, deal_number=1)
        seated = [seat.user for seat in read(final).seats]
        passed_over = set(apart) - {*seated, tripper, quitter, blocker}
        assert min(apart[user] for user in seated) >= max(apart[user] for user in passed_over)
        return final

    haunted, *others = sorted(next_round(), key=lambda game: ghost.pk not in read(game).user_ids)
    for game in others:
        finish(game)
    while running := haunted.all_deals().filter(ended_at=None):
        for game in running:
            play_rightly(game, until=lambda table: table.awaited.user == ghost)
        time.passes(days=3, seconds=1)
    assert not ghost.memberships.get().dealt_in

    members.join(circle, late)
    holidays.begin(tripper, 10)
    voided, *others = next_round()
    void(voided, read(voided).seats[0].user, mona)
    for game in others:
        if game == others[-1]:
            quitter = read(others[0]).seats[0].user
            personal_data.delete(quitter)
            do_what_is_due()
        finish(game)
    first = circle.seasons.get()
    final = check(first)
    assert tripper.pk not in read(final).user_ids
    dealt_in = first.scores.filter(game__round__gt=0)
    counts = [dealt_in.filter(user=user).count() for user in (secretary, late, tripper, ghost)]
    assert counts == [2, 1, 1, 1]
    assert first.scores.filter(points__in=[2, 3, 9, 10]).exists()  # a tie

    for game in next_round():  # during the final
        finish(game)
    finish(final)
    best = Seat.objects.filter(game__in=final.all_deals(), final_place=1)
    assert set(first.champions.all()) == {seat.user for seat in best}
    for game in next_round():
        finish(game)
    second = circle.seasons.last()
    end(check(second), winner := read(second.games.filter(round=None).first()).seats[2].user)

    assert (second.number, champions(second)) == (2, [winner.username])
    assert [pk for pk, worn in honours_in(circle).items() if "laurel" in worn] == [winner.pk]
    assert not Game.objects.filter(ended_at=None)
