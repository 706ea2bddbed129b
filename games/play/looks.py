"""The look at a glance table: how long it lasts, and every change of the table's phase.

In all phases but OPEN, only its player sees the turn.

| From     | On                          | To       |
|----------|-----------------------------|----------|
| OPEN     | a lift                      | PLAYING  |
| PLAYING  | the turn's end              | LOOK_DUE |
| LOOK_DUE | Watch                       | LOOKING  |
| LOOK_DUE | a lapse, or nobody can look | OPEN     |
| LOOKING  | a call, a stand, or time    | OPEN     |
| LOOKING  | a stall of the site         | LOOK_DUE |
"""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Seat, Setback
from games.models.game import GameQuerySet
from games.rules import Action, Call, Lift, Place
from games.rules.events import Event, HandedBack, PutRight
from games.rules.referee import findings
from games.words import Refused
from zouave_site.accounts.models import ExtraTime

from . import history, stale
from .table import Phase, Table

# In seconds, as a look is shown.
FOR_A_CARD = 1.5
FOR_WINDING_BACK = 2.0
AFTER_THE_LAST_CARD = 2.5  # its flight, and two seconds more
BETWEEN_LOOKS = 1.5

NETWORK_MARGIN = timedelta(seconds=2)  # which the server allows on top of any time that it shows
TIME_FACTORS = {ExtraTime.NONE: 1, ExtraTime.TRIPLE: 3, ExtraTime.UNTIMED: None}
GRACE = timedelta(minutes=1)  # so that a sitting is not cut off between one look and the next


def length(table: Table) -> timedelta | None:
    """What the server allows for the look that is due, unless it is untimed."""
    factor = time_factor(table, table.awaited)
    return timedelta(seconds=factor * usual_length(table)) + NETWORK_MARGIN if factor else None


def usual_length(table: Table) -> float:
    lift = history.moment_at(table.game, table.version_before_veil + 1).position
    winding_back = FOR_WINDING_BACK if winds_back(lift.events) else 0
    return winding_back + FOR_A_CARD * len(table.position.open) + AFTER_THE_LAST_CARD


def beat(table: Table, seat: Seat) -> float:
    """How long a page waits before it begins a player's next look. An untimed one takes a tap."""
    return BETWEEN_LOOKS * (time_factor(table, seat) or 0)


def winds_back(events: tuple[Event, ...]) -> bool:
    return any(isinstance(event, PutRight | HandedBack) for event in events)


def allows_extra_time(table: Table) -> bool:
    is_rated = table.game.started_at and table.is_for_rating
    return table.game.kind.allows_extra_time and not is_rated


def extra_time(table: Table, seat: Seat) -> ExtraTime:
    if seat.user and allows_extra_time(table):
        return ExtraTime(seat.user.extra_time)
    return ExtraTime.NONE


def time_factor(table: Table, seat: Seat) -> int | None:
    """How many times the usual a player gets, for a look and for a card. None is no limit."""
    return TIME_FACTORS[extra_time(table, seat)]


def check_phase(table: Table, seat: Seat, action: Action, arrived_at: datetime) -> None:
    """Refuse what the rules allow a person, but the phase does not."""
    if isinstance(action, Lift) and table.has_look_due:
        raise Refused(_("The last turn has not been watched yet."))
    if not (isinstance(action, Call) and table.game.kind.has_looks):
        return
    if look := table.look_of(seat):
        if look.ends_at and arrived_at > look.ends_at:
            raise Refused(stale.LATE_CALL)
    elif seat.setback == Setback.LOOK:
        raise Refused(stale.LATE_CALL)
    elif not was_given_back(table, seat):  # a look that a stall cut short can still be called
        raise Refused(
            _("At this table you can call only during your look. You take no cards for it.")
        )


def follow(table: Table, action: Action, at: datetime) -> None:
    """Move on after an action. A turn's last card makes its look due with no change here."""
    if not table.game.kind.has_looks:
        return
    if isinstance(action, Lift):
        table.game.veiled_from = table.game.version - 1
        table.seats[action.seat].note_answer(None)
    if table.phase is Phase.OPEN:
        if isinstance(action, Place):  # of a turn that nobody can look at
            _answer_its_maker(table)
    elif isinstance(action, Call):
        end_look(table, at)
    elif not _has_a_looker(table):
        unveil(table)


def begin_look(table: Table) -> None:
    assert table.phase is Phase.LOOK_DUE
    game, now = table.game, timezone.now()
    lasts = length(table)
    game.look_began_at, game.look_ends_at = now, now + lasts if lasts else None
    table.awaited.note_setback("")
    table.awaited.note_answer(None)
    _give_grace(table)


def end_look(table: Table, at: datetime) -> None:
    if look := table.look:
        table.game.looked_for += max(min(at, look.ends_at or at) - look.began_at, timedelta())
        if table.position.open:  # so it was not called
            table.awaited.note_answer(table.game.version)
    unveil(table)
    _give_grace(table)


def let_look_run_out(table: Table, at: datetime) -> None:
    table.awaited.note_setback(Setback.LOOK)
    end_look(table, at)


def unveil(table: Table) -> None:
    game = table.game
    game.veiled_from = game.look_began_at = game.look_ends_at = None
    for seat in table.seats:
        if seat.setback == Setback.STALL:  # that turn can no longer be watched again
            seat.note_setback("")
    _answer_its_maker(table)


def give_looks_back(games: GameQuerySet, *, began_by: datetime, ending_after: datetime) -> None:
    """Make the timed looks that were under way in these locked games due again."""
    cut_short = games.filter(look_began_at__lte=began_by, look_ends_at__gt=ending_after)
    Seat.objects.filter(game__in=cut_short, number=F("game__awaited")).update(setback=Setback.STALL)
    # The clock looks at them afresh, since a deadline may have passed under such a look.
    cut_short.revise(look_began_at=None, look_ends_at=None, due_at=timezone.now())


def was_given_back(table: Table, seat: Seat) -> bool:
    is_theirs = table.phase is Phase.LOOK_DUE and seat == table.awaited
    return is_theirs and seat.setback == Setback.STALL


def _answer_its_maker(table: Table) -> None:
    """Owe a finished turn's player word of their mistake, now that no person can call it."""
    turn = table.position.open
    if table.is_playing and not table.view.held and findings(turn):
        table.seats[turn[0].seat].note_answer(table.game.version)


def _has_a_looker(table: Table) -> bool:
    """Whether anyone can have the look at the veiled turn, or go on with it."""
    if table.phase is Phase.LOOKING:
        return table.awaited.is_manned
    others = [table.seats[number] for number in table.position.others_in(table.veiled_seat)]
    if table.phase is Phase.PLAYING:  # a player who is away can still come back for it
        return any(not seat.is_bot and not seat.left for seat in others)
    return any(seat.is_manned for seat in others)


def _give_grace(table: Table) -> None:
    game = table.game
    if game.deadline and not game.kind.ends_at_its_deadline:
        game.deadline = max(game.deadline, timezone.now() + GRACE)
