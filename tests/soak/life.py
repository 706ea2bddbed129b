"""A small site's life, as steps for Hypothesis to take in any order. A new feature joins it with
a rule here and, if it promises something, a check in `promises`."""

from contextlib import suppress
from datetime import timedelta

from django.core.cache import caches
from django.test import Client
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games.circles import members, rounds, seasons, together
from games.daily import runs
from games.lobby import finding, rematches, seating
from games.models import Circle, Dispute, Game, Match, Screen, Season
from games.moderation import disputes, rulings, sanctions
from games.notices import news, sender
from games.play import reminders, taps
from games.play.table import Table
from games.players import counting, guests, holidays, personal_data, preferences, ratings
from games.rooms import screens
from games.words import Refused
from tests.support.clocks import do_what_is_due
from tests.support.tables import make_guest, make_moderator, make_user, open_table
from zouave_site.accounts.models import User

from . import promises

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Fay")  # enough for a final
MAX_RUNNING = 3
MAX_STEPS_IN_A_GAME = 3000
SETUPS = [
    {"glance": True, "snap": 5, "deck_size": 52},
    {"glance": True, "snap": 5, "deck_size": 40, "pace": "7d"},
    {"glance": True, "snap": 3, "pace": "1d", "listed": True},
    {"glance": True, "snap": 5, "deal_count": 3},
    {"deal_count": 3, "pace": "1d"},
    {"deal_count": 3, "listed": True},
    {"deck_size": 40},
    {"snap": 5, "listed": True},
    {"pace": "30s"},
]

# When something happens matters as much as what.
MOMENTS = {
    "in a look": lambda table: table.game.look_began_at,
    "with a card in hand": lambda table: table.view.spots,
    "between turns": lambda table: not table.view.held,
    "now": lambda table: True,
}

moments = st.sampled_from(list(MOMENTS))
returns = st.sampled_from([*MOMENTS, None])
picks = st.integers(0, 59)  # which of several: any number of them up to six divides it evenly
while_playing = precondition(lambda life: life.running)
with_room = precondition(
    lambda life: len({table.game.first_deal_id for table in life.running}) < MAX_RUNNING
)


def one_of(things, pick):
    """Raises `Refused` if there is none, which is how a step that cannot be taken ends."""
    if not (things := list(things)):
        raise Refused("There is none.")
    return things[pick % len(things)]


def among_friends(game):
    return game.deadline and not game.listed and not game.daily_id


class Life(RuleBasedStateMachine):
    def __init__(self, time, dice):
        super().__init__()
        self.time, self.dice = time, dice
        self.tables, self.waits, self.revisions = {}, {}, {}  # by game, as last checked
        self.deadlines, self.closed = {}, {}
        self.moderator = make_moderator("Mona")
        ann, *others = map(make_user, NAMES)
        self.circle = members.create(
            ann, "The Family", every=Circle.Every.WHEN_OVER, season_rounds=1
        )
        for member in others:
            members.join(self.circle, member)

    @property
    def running(self):
        return [table for table in self.tables.values() if table.is_playing]

    def people(self, **conditions):
        conditions = {"is_active": True, "is_staff": False, "is_guest": False} | conditions
        return User.objects.filter(**conditions).order_by("pk")

    def seats(self, is_wanted=lambda seat: True):
        seats = (seat for table in self.running for seat in table.seats if seat.user)
        return [seat for seat in seats if not seat.left and is_wanted(seat)]

    def visit(self, user, address):
        client = Client()
        client.force_login(user)
        assert client.get(address).status_code == 200

    # Games begin.

    @initialize(pick=picks, setup=st.sampled_from(SETUPS), back=returns)
    def a_first_game_has_been_going_on(self, pick, setup, back):
        """A stand-in takes many steps to come by, so a life begins with the chance of one."""
        self.dice.seed(pick)
        self.a_table_fills(pick, 3 + pick % 2, 0, setup)
        self.every_promise_is_kept()
        self.someone_stays_away_until_a_stand_in_plays(pick, back)

    @with_room
    @rule(
        pick=picks,
        person_count=st.integers(1, 4),
        bot_count=st.integers(0, 2),
        setup=st.sampled_from(SETUPS),
    )
    def a_table_fills(self, pick, person_count, bot_count, setup):
        with suppress(Refused):
            host = one_of(self.people(), pick)
            others = self.people().exclude(pk=host.pk)[: person_count - 1]
            bot_count = bot_count if others else bot_count + 1
            if "deal_count" in setup:
                bot_count = min(bot_count, 4 - len(others))
            game = open_table(host, 1 + len(others) + bot_count, bot_count, "recruit", **setup)
            for other in others:
                seating.join(game.pk, other)

    @with_room
    @rule(pick=picks, count=st.integers(1, 2))
    def people_look_for_an_opponent(self, pick, count):
        for number in range(count):
            with suppress(Refused):
                finding.find(one_of(self.people(), pick + number))

    @with_room
    @rule(pick=picks, count=st.integers(1, 3))
    def the_circle_plays_together(self, pick, count):
        with suppress(Refused):
            host = one_of(self.people(), pick)
            game = together.play(self.circle, host)
            for other in self.people().exclude(pk=host.pk)[:count]:
                seating.join(game.pk, other)
            screens.make_code(game.pk, game.host)
            screens.add(Game.objects.get(pk=game.pk).evening.code, game.pk, "192.0.2.1")
            seating.start(game.pk, game.host, fill=False)

    @with_room
    @rule(pick=picks)
    def an_evening_goes_on(self, pick):
        with suppress(Refused):
            over = (t for t in self.tables.values() if t.game.evening_id and not t.is_playing)
            table = one_of(over, pick)
            asker = one_of((seat.user for seat in table.seats if seat.user.is_active), pick)
            rematches.rematch(table.game.pk, asker)

    @while_playing
    @rule(pick=picks, minutes=st.sampled_from([0, 3]))
    def a_stand_in_is_seated_in_one_room(self, pick, minutes):
        self.pass_time(timedelta(minutes=minutes))
        with suppress(Refused):
            seat = one_of(self.seats(lambda seat: seat.game.evening_id), pick)
            taps.seat_stand_in(seat.game_id, seat.user_id, seat.game.version)

    @with_room
    @rule(deal_count=st.sampled_from([1, 3]), length=st.integers(1, 2))
    def a_round_is_dealt(self, deal_count, length):
        self.circle.refresh_from_db()
        with suppress(Refused):
            rounds.change_setup(
                self.circle, self.circle.organiser, deal_count=deal_count, season_rounds=length
            )
            rounds.deal(self.circle, self.circle.organiser, self.circle.rounds + 1)

    @with_room
    @rule(hours=st.sampled_from([0, 13, 25]))
    def the_circle_deals_if_it_is_due(self, hours):
        self.pass_time(timedelta(hours=hours))
        before = Circle.objects.get()
        rounds.deal_due()
        after, now = Circle.objects.get(), timezone.now()
        if after.rounds > before.rounds and before.dealt_at:
            assert now - before.dealt_at >= timedelta(hours=24)
        if after.memberships.joined().filter(dealt_in=True).count() > 1:
            # It is never left with nothing to wake it.
            running = after.games.filter(ended_at=None)
            assert after.next_round_at > now if after.next_round_at else running.exists()

    @precondition(lambda life: Season.objects.under_way().exists())
    @rule(by_its_date=st.booleans())
    def a_stage_of_the_season_ends(self, by_its_date):
        season = Season.objects.under_way().first()
        if by_its_date:  # which is brought forward, since weeks of lapses would end its games
            now = timezone.now() - timedelta(seconds=1)
            Season.objects.filter(pk=season.pk).update(closes_at=now, due_at=now)
            seasons.attend_to_due()
            assert Season.objects.get(pk=season.pk).stage != season.stage
            return
        for game_id in list(season.games_that_count().values_list("pk", flat=True)):
            self.play_on(self.check(game_id), steps=MAX_STEPS_IN_A_GAME)

    @rule(pick=picks)
    def a_member_sits_out_or_comes_back(self, pick):
        with suppress(Refused):
            member = one_of(self.circle.memberships.active(), pick)
            (members.sit_out if member.dealt_in else members.join)(self.circle, member.user)

    @with_room
    @rule(pick=picks)
    def someone_begins_todays_deal(self, pick):
        with suppress(Refused):
            client = Client()
            client.force_login(one_of(self.people(), pick))
            assert client.post("/today/").status_code == 302

    @with_room
    @rule(pick=picks, steps=st.integers(0, 6))
    def a_guest_begins_todays_deal_and_signs_in(self, pick, steps):
        guest = make_guest()
        game_id = runs.begin_or_resume(guest).game_id
        self.play_on(self.check(game_id), steps=steps)
        with suppress(Refused):
            guests.merge(guest.pk, one_of(self.people(), pick))
        if not Game.objects.filter(pk=game_id).exists():
            del self.tables[game_id]

    # People play, or fail to.

    @while_playing
    @rule(pick=picks, steps=st.integers(1, 8))
    def play_goes_on(self, pick, steps):
        self.play_on(one_of(self.running, pick), steps=steps)

    @while_playing
    @rule(pick=picks, spot=picks)
    def a_card_is_placed_anywhere(self, pick, spot):
        table = self.play_until("with a card in hand", pick)
        with suppress(Refused):
            self.tap(table.to_play, "place", on=str(one_of(table.view.spots, spot)))

    @while_playing
    @rule(pick=picks, moment=moments)
    def someone_calls(self, pick, moment):
        table = self.play_until(moment, pick)
        with suppress(Refused):
            seats = [table.seats[n] for n in table.view.callers if table.seats[n].user]
            self.tap(table.awaited if table.game.look_began_at else one_of(seats, pick), "call")

    @while_playing
    @rule(pick=picks, back=returns)
    def someone_stays_away_until_a_stand_in_plays(self, pick, back):
        with suppress(Refused):
            away = one_of(
                self.seats(lambda seat: seat.is_manned and among_friends(seat.game)), pick
            )
            table = self.tables[away.game_id]
            for _ in range(3):
                table = self.play_on(table, lambda table: table.awaited == away, steps=60)
                if table.is_playing and table.awaited == away and table.game.deadline:
                    table = self.wait_for_the_clock(table)
            if back:
                self.come_back(away, back, pick)

    @precondition(lambda life: life.seats(lambda seat: seat.stand_in))
    @rule(pick=picks, moment=moments)
    def someone_comes_back(self, pick, moment):
        self.come_back(one_of(self.seats(lambda seat: seat.stand_in), pick), moment, pick)

    @while_playing
    @rule(pick=picks, moment=moments)
    def someone_leaves(self, pick, moment):
        table = self.play_until(moment, pick)
        with suppress(Refused):
            self.tap(one_of((seat for seat in table.seats if seat.user), pick // 3), "leave")

    @while_playing
    @rule(pick=picks)
    def bots_are_hurried(self, pick):
        with suppress(Refused):
            seat = one_of(self.seats(), pick)
            taps.hurry(seat.game_id, seat.user_id, seat.game.version)

    @while_playing
    @rule(pick=picks)
    def a_game_is_played_out(self, pick):
        table = self.play_on(one_of(self.running, pick), steps=MAX_STEPS_IN_A_GAME)
        assert not table.is_playing

    @rule(pick=picks)
    def someone_reads_their_pages(self, pick):
        with suppress(Refused):
            user = one_of(self.people(), pick)
            self.visit(user, "/")
            for seat in user.seats.order_by("-pk")[:2]:
                self.visit(user, seat.game.get_absolute_url())

    # Time goes by.

    @while_playing
    @rule(pick=picks, moment=moments)
    def time_runs_out(self, pick, moment):
        self.wait_for_the_clock(self.play_until(moment, pick))

    @rule(seconds=st.sampled_from([1, 8, 3600, 40 * 3600]))
    def time_passes(self, seconds):
        self.pass_time(timedelta(seconds=seconds))
        for job in (reminders.look_at_due, sender.send_pushes, news.sweep, ratings.update):
            job()
        counting.count_due()
        for user in self.people():
            promises.has_each_game_counted_once(user)

    @while_playing
    @rule(pick=picks, moment=moments, seconds=st.sampled_from([3, 6, 12, 4 * 86400]))
    def the_site_stalls(self, pick, moment, seconds):
        self.play_until(moment, pick)
        self.time.passes_with_the_site_down(seconds=seconds)

    @rule(pick=picks, days=st.integers(1, 9))
    def a_holiday_begins_or_ends(self, pick, days):
        with suppress(Refused):
            user = one_of(self.people(), pick)
            holidays.end(user) if user.is_on_holiday else holidays.begin(user, days)

    @rule(pick=picks, extra_time=st.sampled_from(["untimed", "triple", "none"]))
    def extra_time_is_chosen(self, pick, extra_time):
        with suppress(Refused):
            preferences.change(one_of(self.people(), pick), extra_time=extra_time)

    # Moderators act, and people go.

    @rule(pick=picks, ruling=st.sampled_from(["overturn", "uphold", "void"]))
    def a_call_is_disputed_and_ruled_on(self, pick, ruling):
        calls = (
            (table, call, table.seats[call.zouaved].user)
            for table in self.tables.values()
            for call in table.position.calls
        )
        with suppress(Refused):
            table, call, user = one_of([c for c in calls if c[2] and c[2].is_active], pick)
            case = disputes.dispute_call(table.game.pk, call.number, user, "slip", "Unfair.")
            rulings.rule(Dispute.objects.get(pk=case.pk), self.moderator, ruling, "So be it.")

    @rule(pick=picks)
    def a_suspension_begins_or_ends(self, pick):
        with suppress(Refused):
            user = one_of(self.people(is_active__in=[True, False], deleted=False), pick)
            sanction = sanctions.suspend if user.is_active else sanctions.reinstate
            sanction(user, self.moderator, "So be it.")
            do_what_is_due()

    @precondition(lambda life: life.people().count() > 3)
    @rule(pick=picks)
    def an_account_is_deleted(self, pick):
        personal_data.delete(one_of(self.people(), pick))
        do_what_is_due()

    # The parts of those steps.

    def tap(self, seat, do, **more):
        version = Game.objects.get(pk=seat.game_id).version
        taps.submit(seat.game_id, seat.user_id, {"do": do, **more}, version, None)

    def come_back(self, seat, moment, pick):
        table = self.play_on(self.tables[seat.game_id], steps=pick // 2)
        table = self.play_on(table, MOMENTS[moment], steps=8)
        self.visit(seat.user, table.game.get_absolute_url())
        promises.is_back_at_every_deal(seat)
        self.play_on(self.check(table.game.pk), steps=2)

    def play_until(self, moment, pick):
        return self.play_on(one_of(self.running, pick), MOMENTS[moment], steps=8)

    def play_on(self, table, until=lambda table: False, *, steps):
        """Nobody errs or calls, and bots are waited for."""
        for _ in range(steps):
            if not table.is_playing or until(table):
                break
            if table.awaited.is_manned:
                try:
                    promises.next_step(table)
                except Refused:  # by a live table's pause
                    self.pass_time(timedelta(seconds=2))
                table = self.check(table.game.pk)
            else:
                table = self.wait_for_the_clock(table)
        return table

    def wait_for_the_clock(self, table):
        if table.game.due_at:
            self.pass_time(max(table.game.due_at - timezone.now(), timedelta()))
        return self.tables[table.game.pk]

    def pass_time(self, length):
        self.time.passes(seconds=length.total_seconds())
        for table in self.running:
            self.check(table.game.pk)

    @invariant()
    def every_promise_is_kept(self):
        for cache in caches.all():  # the rate limits' counts
            cache.clear()
        seasons.attend_to_due()  # first, since it may deal a final
        begun = Game.objects.exclude(started_at=None).order_by("created_at", "pk")
        for game_id, revision in begun.values_list("pk", "revision"):
            if self.revisions.get(game_id) == revision:
                continue
            table, self.revisions[game_id] = self.check(game_id), revision
            promises.replays_alike(table)
            if table.is_playing:
                promises.awaits_someone_who_can_act(table)
        promises.nobody_searches_twice()
        for season in Season.objects.all():
            self.closed[season.pk] = promises.ends_once(season, self.closed.get(season.pk))
        for screen in Screen.objects.all():
            promises.shows_its_evenings_one_game(screen)
        for match in Match.objects.all():
            promises.holds_together(match, [self.tables[deal.pk] for deal in match.deals.all()])

    def check(self, game_id):
        """The promises that are checked after every tap and every tick within a step."""
        before, table = self.tables.get(game_id), Table.read(game_id)
        self.tables[game_id], game = table, table.game
        if before:
            promises.clock_acted_only_when_time_was_up(before, table, self.deadlines)
        if table.is_playing:
            if not table.awaited.left:  # whose last deadline has yet to explain their other deals
                self.deadlines[game_id, table.awaited.user_id] = game.card_deadline or game.deadline
            wait = self.waits.get(game_id)
            if wait is None or wait.seat != game.awaited:
                wait = self.waits[game_id] = promises.Wait(game.awaited, timezone.now())
            promises.awaits_the_right_seat(table)
            promises.is_not_stuck(table)
            promises.answers_only_what_nobody_can_call(table)
            promises.gives_the_whole_time(table, wait)
            promises.can_be_come_back_to(table)
        return table
