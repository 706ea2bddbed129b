"""Going through every game that waits for a player, and what they did in each."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Actor, Game, Seat, Setback
from games.play.results import Result
from games.play.sight import Sight
from games.play.table import Table
from games.rules.events import Called
from games.rules.referee import Placement
from zouave_site.accounts.models import User

from .lists import Entry

MAX_TOLD = 30  # deals, each of which is replayed


class Visit:
    """What a player did at their seat in a game, or at their seats in a match."""

    def __init__(self, seats: list[Seat], since: datetime) -> None:
        self.cards = self.catches = 0
        self.told: list[str] = []
        whole = Table(seats[0].game)
        goes_on = any(deal.ended_at is None for deal in whole.deals)
        for seat in seats:
            table = whole if seat == seats[0] else Table(seat.game)
            self._note_play(table, seat, since)
            if table.game.ended_at and goes_on:
                self.told.append(Result(table.seats).told(seat.user_id))
        if table.game.is_wholly_over:
            self.told.append(Result(whole.all_seats).told(seat.user_id))
        if cards := self.cards:
            placed = ngettext("You placed %(count)d card.", "You placed %(count)d cards.", cards)
            self.told.insert(0, placed % {"count": cards})
        self.seat, self.rivals = seat, [other for other in table.seats if other != seat]
        self.has_missed = any(one.setback == Setback.CARD for one in seats)

    def _note_play(self, table: Table, seat: Seat, since: datetime) -> None:
        steps = (moment.recent[-1] for moment in Sight(table, seat.number).moments()[1:])
        for step in (step for step in steps if step.at >= since):
            for event in step.events:
                if isinstance(event, Placement) and event.seat == seat.number:
                    self.cards += step.actor == Actor.PLAYER
                elif isinstance(event, Called) and seat.number in (event.by, event.zouaved):
                    self.catches += event.zouaved != seat.number
                    self.told.append(table.game.labelled(_tell(event, table.names, seat)))
        if seat.setback == Setback.CARD:
            self.told.append(table.game.labelled(seat.get_setback_display()))


def not_passed(turns: list[Entry], passed: Collection[str]) -> list[Entry]:
    """A game that was passed is left out even if its turn has come back, so that the flow has an
    end. So is a match, whichever of its deals was passed."""
    matches = Game.objects.filter(pk__in=passed).values_list("match", flat=True)
    left_out = {*passed, *matches} if turns else set()
    return [turn for turn in turns if turn.first_deal_id not in left_out]


def next_deal(table: Table, seat: Seat, passed: Mapping[str, int]) -> Game | None:
    """The next of a match's deals that waits for the player, going round from this one. `passed`
    has the versions at which they went on from deals, so one that has not moved since is left."""
    game = table.game
    waiting = [
        deal
        for deal in table.other_deals_in_play
        if deal.awaits(seat) and passed.get(deal.pk) != deal.version
    ]
    return min(
        waiting,
        key=lambda deal: (deal.deal_number - game.deal_number) % game.deal_count,
        default=None,
    )


def visits(user: User, game_ids: Sequence[str], since: datetime) -> list[Visit]:
    """What a player did in the games that they went on from, and in any where the clock played."""
    order = {game_id: number for number, game_id in enumerate(game_ids[-MAX_TOLD:])}
    unseen = Q(setback=Setback.CARD, ended_at=None, seen_version__lt=F("game__version"))
    of_matches = Q(game__match__in=Game.objects.filter(pk__in=order).values("match"))
    seats = user.seats.on_record().filter(
        Q(game__in=order) | of_matches | unseen, number__isnull=False
    )

    def when_left(seat: Seat) -> tuple[int, int]:
        return order.get(seat.game_id, -1), seat.pk

    by_game = defaultdict(list)
    for seat in sorted(seats.select_related("game"), key=when_left):
        by_game[seat.game.first_deal_id].append(seat)
    found = (
        Visit(own, since) for own in sorted(by_game.values(), key=lambda own: when_left(own[-1]))
    )
    return [visit for visit in found if visit.told]


def _tell(call: Called, names: Sequence[str], seat: Seat) -> str:
    if call.by != seat.number:
        return _("%(name)s caught you.") % {"name": names[call.by]}
    if call.finding:
        return _("You caught %(name)s!") % {"name": names[call.accused]}
    return _("You called falsely.")
