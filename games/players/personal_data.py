"""A player's own data: handing it over, and deleting it."""

import json
from collections.abc import Iterator
from functools import partial

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import F, Q
from django.utils import translation

from games.circles import members
from games.models import Block, DailyReminder, Dispute, Drop, Membership, Message, Rating, Seat
from games.moderation import audit, disputes, sanctions
from games.notices import reach
from games.play.table import Table
from games.replay.records import has_record, record_of
from zouave_site.accounts.models import ExtraTime, User
from zouave_site.storage import deleted_accounts

from . import counting, guests, locks, progress

GAMES_AT_A_TIME = 20
RUN_FIELDS = (
    *("date", "game", "extra_time", "faults", "place", "seconds"),
    *("unranked", "share_token"),
)

_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def export(user: User) -> Iterator[str]:
    """A player's data as JSON, a few games at a time, since they may have thousands."""
    yield _json(_account(user), indent=1).removesuffix("\n}") + ',\n "games": ['
    seats = user.seats.select_related("game").order_by("pk")
    ids = list(seats.values_list("pk", flat=True))
    batches = (ids[n : n + GAMES_AT_A_TIME] for n in range(0, len(ids), GAMES_AT_A_TIME))
    for number, seat in enumerate(seat for batch in batches for seat in seats.filter(pk__in=batch)):
        yield ("," if number else "") + f"\n  {_json(_game(seat))}"
    yield "\n ]\n}\n"


def _account(user: User) -> dict[str, object]:
    return {
        "name": user.name_shown,
        "names_held": sorted({name.key for name in user.names.all()}),
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "email": user.email,
        "portrait": user.portrait_shown,
        "extra_time": user.extra_time,
        "time_zone": user.time_zone,
        "chose_time_zone": user.chose_time_zone,
        "language": user.language,
        "chose_language": user.chose_language,
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "rating": Rating.objects.filter(user=user)
        .values("points", "mu", "sigma", "games", "history")
        .first(),
        "progress": progress.export(user),
        "drill_best": {"timed": user.drill_best, "untimed": user.drill_best_untimed},
        "holidays": list(user.holidays.values("began_at", "ends_at")),
        "blocked": list(user.blocks.values_list("blocked__username", flat=True)),
        "messages": [_message(message) for message in user.messages.select_related("circle")],
        "circles": [_membership(one) for one in user.memberships.select_related("circle")],
        "organises": [circle.name_shown for circle in user.organising.all()],
        "season_points": list(user.scores.values("season__number", "game", "points", "won")),
        "titles": [
            f"{one.circle.name_shown}: {one}" for one in user.titles.select_related("circle")
        ],
        "daily_runs": list(user.runs.values(*RUN_FIELDS)),
        "cases": disputes.export(user),
        "statements": list(user.statements.values("at", "text", game=F("dispute__game"))),
        "sanctions": sanctions.export(user),
        "dropped_connections": list(
            Drop.objects.filter(seat__user=user).values("at", game=F("seat__game"))
        ),
        "notices": _notices(user),
        "invitations": list(user.invitations.values("game", "removed")),
    }


@transaction.atomic
def delete(user: User) -> None:
    """Delete an account. Its row stays, nameless, so that everyone else's games stay whole."""
    if user.is_guest:
        guests.delete(user.pk)
        return
    locks.lock_players([user])
    sanctions.leave_every_table(user)
    for case in user.disputes.open():
        disputes.withdraw(case, user)
    members.leave_every_circle(user)
    Dispute.objects.filter(other_party=user).update(reported_name="")
    user.runs.all().delete()
    counting.forget(user)
    Rating.objects.filter(user=user).update(history=[])
    user.seats.update(rating_change=None)
    user.messages.all().delete()
    user.statements.all().delete()
    user.holidays.all().delete()
    user.invitations.all().delete()
    user.groups.clear()
    Drop.objects.filter(seat__user=user).delete()
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    EmailAddress.objects.filter(user=user).delete()
    DailyReminder.objects.filter(user=user).delete()
    for rows in (user.inboxes, user.notices, user.devices, user.letters):
        rows.all().delete()

    user.retire_names()
    user.username, user.email = f"#{user.pk}", ""  # unique, since no player's name has a "#"
    user.deleted, user.holiday_until = True, None
    user.portrait, user.time_zone, user.extra_time = "", "", ExtraTime.NONE
    user.chose_time_zone, user.drill_best, user.drill_best_untimed = False, 0, 0
    user.language, user.chose_language = "", False
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
    with translation.override(None):  # the audit trail is in English
        audit.about(user).update(object_repr=user.name_shown)


def delete_again() -> int:
    """Delete the accounts that a restore has brought back. Says how many there were."""
    user_ids = deleted_accounts.brought_back()
    for user_id in user_ids:
        delete(User.objects.get(pk=user_id))
    return len(user_ids)


def _notices(user: User) -> dict[str, object]:
    # The devices' keys and the letters' links are left out, being as good as a password.
    return {
        "how_often": reach.frequencies(user),
        "daily_deal": DailyReminder.objects.filter(user=user).exists(),
        "devices": list(user.devices.values("endpoint", "added_at")),
        "waiting": list(user.notices.values("medium", "kind", "game", "ready_at")),
        "waiting_account_mail": list(user.letters.values("to", "subject", "written_at")),
    }


def _message(message: Message) -> dict[str, object]:
    return {
        "game": message.game_id,
        "circle__name": message.circle.name_shown if message.circle else None,
        "at": message.at,
        "text": message.text_shown,
        "hidden": message.hidden,
    }


def _membership(membership: Membership) -> dict[str, object]:
    return {
        "state": membership.state,
        "dealt_in": membership.dealt_in,
        "joined_at": membership.joined_at,
        "name": membership.circle.name_shown,
    }


def _game(seat: Seat) -> dict[str, object]:
    game = seat.game
    found: dict[str, object] = {
        "id": game.pk,
        "first_deal": game.first_deal_id,
        "deal": game.deal_number,
        "status": game.status,
        "pace": game.pace,
        "listed": game.listed,
        "seat": seat.number,
        "place": seat.place,
        "rating_change": seat.rating_change,
        "last_looked": seat.seen_at,
    }
    if has_record(game):
        return found | {"record": record_of(Table(game)).as_json()}
    return found | {"actions": [move.written for move in game.moves.unveiled()]}  # not the deck
