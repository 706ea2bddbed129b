"""Who hears of what. These run inside the event's transaction, some of them on every move."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Circle, Dispute, Game, Notice, Seat, TurnReminder, moderators
from games.play.table import Table
from games.rules.events import Called
from zouave_site.accounts.models import User

from .outbox import post

Kind = Notice.Kind

TIME_TO_SEE = timedelta(minutes=3)  # what a player sees at the table by then needs no notice
TIME_TO_SEE_LIVE = timedelta(seconds=5)  # a live game will not wait for its players


def game_began(table: Table) -> None:
    if _has_other_people(table):
        post(Kind.BEGAN, table.game, table.user_ids, _summon_at(table.game))


def turn_began(table: Table) -> None:
    game, seat = table.game, table.awaited
    if not game.kind.sends_reminders or seat.is_bot or seat.left:
        return
    turn = TurnReminder(
        game_id=game.pk, number=table.number_of(seat), version=game.version, due_at=_soon()
    )
    TurnReminder.objects.bulk_create(
        [turn],
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=["number", "version", "announced", "warned", "due_at"],
    )


def after_action(table: Table) -> None:
    for event in table.position.events:
        # Whoever makes a false call is there to hear of it.
        if isinstance(event, Called) and event.finding and _has_other_people(table):
            seat = table.seats[event.zouaved]
            if seat.user_id and not seat.left:
                post(Kind.ZOUAVED, table.game, [seat.user_id], _soon())


def game_ended(table: Table) -> None:
    game = table.game
    if game.kind.sends_reminders:
        TurnReminder.objects.filter(game=game).delete()
    if _has_other_people(table) and game.is_wholly_over and not game.void:  # a void is a ruling
        post(Kind.ENDED, game, table.user_ids, _soon())


def invited(game: Game, user_ids: Iterable[int]) -> None:
    post(Kind.INVITED, game, user_ids, _summon_at(game))


def gathering(game: Game, user_ids: Iterable[int]) -> None:
    post(Kind.GATHERING, game, user_ids, _summon_at(game))


def declined(game: Game, invitee: User) -> None:
    if game.was_called_off:  # the notice of the refusal tells of that too
        Notice.objects.filter(user=game.host_id, game=game, kind=Kind.CALLED_OFF).delete()
    post(Kind.DECLINED, game, [game.host_id], _summon_at(game), about_id=invitee.pk)


def called_off(table: Table) -> None:
    """Call this after `called_off_because` is set, and before the seats are deleted."""
    game, hearers = table.game, set(table.user_ids)
    if game.called_off_because in (Game.CalledOff.CANCELLED, Game.CalledOff.HOST_GONE):
        hearers.discard(game.host_id)
    if not game.void:  # a void is told as a ruling
        post(Kind.CALLED_OFF, game, hearers, _summon_at(game))


def summon_if_full(table: Table) -> None:
    if table.is_full:
        absent = [seat.user_id for seat in table.absent if seat.user_id]
        post(Kind.READY, table.game, absent, _summon_at(table.game))


def laid_by_the_clock(table: Table, seat: Seat) -> None:
    assert seat.user_id
    post(Kind.CLOCK, table.game, [seat.user_id], timezone.now())


def lapsed_out(table: Table, seat: Seat) -> None:
    assert seat.user_id
    game = table.game
    if game.match_id:  # one notice does for all its deals, and so does one return
        running = game.all_deals().filter(ended_at=None).exclude(pk=game.pk)
        if running.filter(seats__user=seat.user_id, seats__stand_in=True).exists():
            return
    post(Kind.FORFEIT if seat.left else Kind.STAND_IN, game, [seat.user_id], timezone.now())


def removed(game: Game, user_id: int) -> None:
    post(Kind.REMOVED, game, [user_id], timezone.now())


def invited_to_circle(circle: Circle, user_ids: Iterable[int]) -> None:
    post(Kind.CIRCLE, None, user_ids, _soon(), circle=circle)


def removed_from_circle(circle: Circle, user_id: int) -> None:
    post(Kind.EXPELLED, None, [user_id], timezone.now(), circle=circle)


def sat_out(circle: Circle, user_ids: Iterable[int]) -> None:
    post(Kind.SAT_OUT, None, user_ids, _soon(), circle=circle)


def circle_closed(circle: Circle) -> None:
    """Call this before the circle loses its members, and its organiser, whom the notice names."""
    members = circle.memberships.joined().values_list("user", flat=True)
    post(Kind.CLOSED, None, members, timezone.now(), circle=circle, about_id=circle.organiser_id)


def made_organiser(circle: Circle) -> None:
    _tell_organiser(Kind.ORGANISER, circle)


def circle_unnamed(circle: Circle) -> None:
    _tell_organiser(Kind.UNNAMED, circle)


def round_left_out(circle: Circle) -> None:
    _tell_organiser(Kind.LEFT_OUT, circle)


def round_not_dealt(circle: Circle) -> None:
    """Not while the last such notice is unseen, or an idle circle would write every week."""
    unseen = Notice.objects.filter(user=circle.organiser_id or 0, medium=Notice.ON_SITE)
    if not unseen.filter(kind=Kind.NOT_DEALT, circle=circle, version=circle.rounds).exists():
        _tell_organiser(Kind.NOT_DEALT, circle)


def renamed(user_id: int) -> None:
    post(Kind.RENAMED, None, [user_id], timezone.now())


def reinstated(user_id: int) -> None:
    post(Kind.REINSTATED, None, [user_id], timezone.now())


def case_opened(table: Table | None, case: Dispute) -> None:
    # Which of them may judge it is asked when the notice is sent.
    everyone = moderators.everyone().values_list("pk", flat=True)
    post(Kind.CASE, case.game, everyone, timezone.now(), case=case)
    if table and case.kind == Dispute.Kind.CALL:  # a report is confidential
        others = set(table.user_ids) - {case.raised_by_id}
        post(Kind.DISPUTE, table.game, others, timezone.now(), case=case)


def case_ruled(table: Table | None, case: Dispute) -> None:
    hearers = {case.raised_by_id}
    if table and (case.kind == Dispute.Kind.CALL or case.ruling == Dispute.Ruling.VOID):
        hearers.update(table.user_ids)
    post(Kind.RULING, table.game if table else None, hearers, timezone.now(), case=case)


def case_lapsed(case: Dispute) -> None:
    post(Kind.RULING, case.game, [case.raised_by_id], timezone.now(), case=case)


def statement_made(case: Dispute, user: User) -> None:
    user.notices.filter(kind=Kind.DISPUTE, case=case).delete()  # it asked for a statement


def _tell_organiser(kind: Notice.Kind, circle: Circle) -> None:
    assert circle.organiser_id
    post(kind, None, [circle.organiser_id], timezone.now(), circle=circle, version=circle.rounds)


def _has_other_people(table: Table) -> bool:
    """Against bots alone, nothing happens unless the player has just been there."""
    return len(table.user_ids) > 1


def _soon() -> datetime:
    return timezone.now() + TIME_TO_SEE


def _summon_at(game: Game) -> datetime:
    return timezone.now() + TIME_TO_SEE_LIVE if game.is_live else _soon()
