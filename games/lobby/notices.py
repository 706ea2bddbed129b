"""Notices of a table before its game: invitations, lost seats, and the deal."""

from collections.abc import Iterable
from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Notice, Pace, Status
from games.notices.base import TIME_TO_SEE, Item, Urgency
from games.play.notices import SHORTEST_PUSH, GameNotice
from games.play.table import Table
from zouave_site.accounts.models import User

TIME_TO_SEE_LIVE = timedelta(seconds=5)  # a live game will not wait for its players


def time_to_see(game: Game) -> timedelta:
    return TIME_TO_SEE_LIVE if game.is_live else TIME_TO_SEE


class Summons(GameNotice):
    """A call to a table. To a live one it is urgent, and useless a few minutes later."""

    @classmethod
    def summon(cls, game: Game, user_ids: Iterable[int]) -> None:
        cls.send_to(user_ids, game=game, wait=time_to_see(game))

    @property
    def is_urgent(self) -> bool:
        return self.game.is_live

    @property
    def lasts(self) -> timedelta:
        return SHORTEST_PUSH if self.game.is_live else super().lasts

    @property
    def could_sit_down(self) -> bool:
        """Whether its player has no seat there, and no block with anyone who has."""
        return not (self.seat or self.reader.avoided.intersection(self.table.user_ids))


class Invited(Summons):
    code = "invited"
    urgency = Urgency.INVITATION
    is_news = False

    @classmethod
    def post(cls, game: Game, user_ids: Iterable[int]) -> None:
        cls.summon(game, user_ids)

    def still_matters(self) -> bool:
        kept = self.game.invitations.filter(user=self.user, removed=False)
        return self.could_sit_down and kept.exists()

    def words(self) -> Item:
        if self.game.follows_id:
            headline = _("%(name)s asks for a rematch")
        else:
            headline = _("%(name)s invites you to a game")
        detail = _("Your seat is kept for you.")
        return self.item(headline, detail, _("Take your seat"), name=self.game.host)


class Ready(Summons):
    code = "ready"
    urgency = Urgency.SUMMONS

    @classmethod
    def post(cls, table: Table) -> None:
        if table.is_full:
            cls.summon(table.game, [seat.user_id for seat in table.absent if seat.user_id])

    def still_matters(self) -> bool:
        is_waiting = self.game.status == Status.WAITING
        return is_waiting and self.table.is_full and self.seat in self.table.absent

    def words(self) -> Item:
        return self.item(
            _("Every seat is taken in your game with %(rivals)s"),
            _("It is a live game, so it begins once you are all there."),
            _("Go to the table"),
        )


class Began(Summons):
    code = "began"
    gives_way_to_a_turn = True
    shown_by = "any deal"

    @classmethod
    def post(cls, table: Table) -> None:
        if table.has_several_people:
            cls.summon(table.game, table.user_ids)

    def still_matters(self) -> bool:
        return self.table.is_playing and self.is_unseen

    def words(self) -> Item:
        is_several = self.game.has_several_deals
        dealt = _("Three deals are dealt at once.") if is_several else _("The cards are dealt.")
        headline = _("Play has begun in your game with %(rivals)s")
        detail = [dealt, self._time_for_a_turn()]
        if self.game.has_extra_time:
            detail.append(_("Not rated: a player had extra time."))
        return self.item(headline, " ".join(detail), _("Go to the table"))

    def _time_for_a_turn(self) -> str:
        if (pace := Pace(self.game.pace)) == Pace.NONE:
            return _("There is no clock.")
        if count := pace.duration.days:
            sentence = ngettext(
                "Each turn may take %(count)d day.", "Each turn may take %(count)d days.", count
            )
        else:
            count = pace.duration.seconds
            sentence = ngettext(
                "Each turn may take %(count)d second.",
                "Each turn may take %(count)d seconds.",
                count,
            )
        return sentence % {"count": count}


class Removed(GameNotice):
    code = "removed"
    shown_by = "waiting table"

    @classmethod
    def post(cls, game: Game, player: User) -> None:
        cls.send_to([player.pk], game=game)

    def still_matters(self) -> bool:
        return True

    def words(self) -> Item:
        headline, detail = _("A host removed you from their table"), _("Your seat there is gone.")
        return self.item(headline, detail, _("Find another table"), reverse("home"))


class CalledOff(GameNotice):
    code = "called-off"
    shown_by = "waiting table"

    @classmethod
    def post(cls, table: Table) -> None:
        """Tell those seated, once `called_off_because` is set. A void is told as a ruling."""
        game, hearers = table.game, set(table.user_ids)
        if game.called_off_because in (Game.CalledOff.CANCELLED, Game.CalledOff.HOST_GONE):
            hearers.discard(game.host_id)
        if not game.void:
            cls.send_to(hearers, game=game, wait=time_to_see(game))

    def still_matters(self) -> bool:
        return self.game.host_id not in self.reader.avoided

    def words(self) -> Item:
        if self.game.is_a_search and self.game.called_off_because == Game.CalledOff.EXPIRED:
            headline, why = _("No opponent came"), _("Your table waited for two weeks.")
            return self.item(headline, why, _("Look again"), reverse("find_opponent"))
        if self.game.host_id == self.user.pk:
            headline = _("Your table was called off")
        else:
            headline = _("The table that %(name)s opened was called off")
        match self.game.called_off_because:
            case Game.CalledOff.EXPIRED:
                why = _("Its game did not begin in time.")
            case Game.CalledOff.NOBODY_LEFT:
                why = _("Nobody else could come.")
            case _:
                why = _("Your seat there is gone.")
        button = _("Find another table")
        return self.item(headline, why, button, reverse("home"), name=self.game.host)


class Declined(GameNotice):
    code = "declined"
    shown_by = "waiting table"

    @classmethod
    def post(cls, game: Game, invitee: User) -> None:
        if game.was_called_off:  # this notice tells of that too
            Notice.objects.filter(user=game.host_id, game=game, kind=CalledOff.code).delete()
        cls.send_to([game.host_id], game=game, about=invitee, wait=time_to_see(game))

    def still_matters(self) -> bool:
        invitee_id = self.notice.about_id
        return invitee_id not in self.reader.avoided and not self.table.seat_of(invitee_id)

    def words(self) -> Item:
        headline, name = _("%(name)s declined your invitation"), self.notice.about
        if self.game.was_called_off:
            detail, button = _("The table is called off."), _("Open another table")
            return self.item(headline, detail, button, reverse("new_table"), name=name)
        detail = _("Their seat is no longer kept.")
        return self.item(headline, detail, _("Go to the table"), name=name)
