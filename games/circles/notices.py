"""Notices of a circle."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.lobby.notices import Summons
from games.models import Circle, Game, Membership, Notice, Season, Status
from games.notices.base import TIME_TO_SEE, Item, NoticeKind, Reader, Urgency
from games.play.notices import GameNotice
from games.play.table import Table
from games.words import a_few, day_and_month
from zouave_site.accounts.models import User

State = Membership.State


class CircleNotice(NoticeKind):
    """News of a circle. Its headline can name the `circle`, and its button leads there."""

    def __init__(self, notice: Notice, reader: Reader) -> None:
        super().__init__(notice, reader)
        assert notice.circle
        self.circle, self.membership = notice.circle, reader.memberships.get(notice.circle_id)

    def blanks(self) -> dict[str, object]:
        return {"circle": self.circle}

    def path(self) -> str:
        return self.circle.get_absolute_url()


class Invited(CircleNotice):
    code = "circle"
    is_news = False

    @classmethod
    def post(cls, circle: Circle, user_ids: Iterable[int]) -> None:
        cls.send_to(user_ids, circle=circle, wait=TIME_TO_SEE)

    def still_matters(self) -> bool:
        return self.membership is not None and self.membership.state == State.INVITED

    def words(self) -> Item:
        return self.item(
            _("%(name)s invites you to a circle"),
            _("A circle deals its members new rounds, and keeps their score and their talk."),
            _("See the circle"),
            name=self.circle.organiser,
        )


class SatOut(CircleNotice):
    code = "sat-out"
    shown_by = "circle"

    @classmethod
    def post(cls, circle: Circle, user_ids: Iterable[int]) -> None:
        cls.send_to(user_ids, circle=circle, wait=TIME_TO_SEE)

    def still_matters(self) -> bool:
        member = self.membership
        return member is not None and member.has_joined and not member.dealt_in

    def words(self) -> Item:
        return self.item(
            _("You are no longer dealt in at “%(circle)s”"),
            _("You missed a whole game. One tap brings you back."),
            _("Deal me in"),
        )


class Expelled(CircleNotice):
    code = "expelled"
    shown_by = "circle invitation"

    @classmethod
    def post(cls, circle: Circle, member: User) -> None:
        cls.send_to([member.pk], circle=circle)

    def still_matters(self) -> bool:
        member = self.membership
        if member is None or self.circle.organiser_id is None:
            return False
        # Being allowed back does not put them back.
        return not (member.has_joined or member.joined_at > self.notice.ready_at)

    def words(self) -> Item:
        headline = _("You were removed from “%(circle)s”")
        detail = _("You can finish the games that you are in.")
        return self.item(headline, detail, _("See your games"), reverse("home"))


class Closed(CircleNotice):
    code = "closed"

    @classmethod
    def post(cls, circle: Circle) -> None:
        """Tell the members, before the circle loses them and its organiser."""
        members = circle.memberships.joined().values_list("user", flat=True)
        cls.send_to(members, circle=circle, about_id=circle.organiser_id)

    def still_matters(self) -> bool:
        return self.membership is not None

    def words(self) -> Item:
        # A closed circle has no name any more, so its organiser's says which it was.
        if self.notice.about_id == self.user.pk:
            headline = _("A moderator closed a circle that you organised")
        else:
            headline = _("A moderator closed a circle of yours, which %(name)s organised")
        detail, button = _("You can finish the games that you are in."), _("See your games")
        return self.item(headline, detail, button, reverse("home"), name=self.notice.about)


class ToTheOrganiser(CircleNotice):
    @classmethod
    def post(cls, circle: Circle) -> None:
        assert circle.organiser_id
        cls.send_to([circle.organiser_id], circle=circle, version=circle.rounds)

    def still_matters(self) -> bool:
        return self.circle.organiser_id == self.user.pk


class MadeOrganiser(ToTheOrganiser):
    code = "organiser"

    def words(self) -> Item:
        return self.item(
            _("You now organise “%(circle)s”"),
            _("It has been handed over to you. You can deal its rounds, and set it up."),
            _("See the circle"),
        )


class Unnamed(ToTheOrganiser):
    code = "unnamed"
    shown_by = "circle"

    def words(self) -> Item:
        return self.item(
            _("A moderator took your circle's name away"),
            _("The circle's page says why."),
            pgettext("a name", "Choose another"),
        )


class LeftOut(ToTheOrganiser):
    code = "left-out"
    shown_by = "circle"

    def still_matters(self) -> bool:
        return super().still_matters() and self.circle.rounds == self.notice.version

    def words(self) -> Item:
        return self.item(
            _("The last round of “%(circle)s” did not seat everyone"),
            _("The circle's page says who was left out, and why."),
            _("See who"),
        )


class NotDealt(ToTheOrganiser):
    code = "not-dealt"

    @classmethod
    def post(cls, circle: Circle) -> None:
        # Not while the last is unseen, or an idle circle would write every week.
        unseen = Notice.objects.filter(user=circle.organiser_id or 0, medium=Notice.ON_SITE)
        if not unseen.filter(kind=cls.code, circle=circle, version=circle.rounds).exists():
            super().post(circle)

    def still_matters(self) -> bool:
        return super().still_matters() and self.circle.rounds == self.notice.version

    def words(self) -> Item:
        return self.item(
            _("A round of “%(circle)s” could not be dealt"),
            _("A round needs two members who are dealt in, free, and able to sit together."),
            _("See the circle"),
        )


class Finalist(GameNotice):
    code = "finalist"
    urgency = Urgency.INVITATION

    @classmethod
    def post(cls, final: Game) -> None:
        finalists = Table(final).user_ids
        cls.send_to(finalists, game=final, circle=final.circle, season=final.season)

    def still_matters(self) -> bool:
        assert self.notice.season
        unseen = all(seat.seen_version is None for seat in self.own_seats)
        return unseen and self.notice.season.is_in_its_final

    def words(self) -> Item:
        return self.item(
            _("You have reached the final of “%(circle)s”"),
            _("You play %(rivals)s over three deals, and the winner is champion.") % self.blanks(),
            _("Go to the table"),
            circle=self.notice.circle,
        )


class SeasonNotice(CircleNotice):
    def __init__(self, notice: Notice, reader: Reader) -> None:
        super().__init__(notice, reader)
        assert notice.season
        self.season = notice.season

    @classmethod
    def post(cls, season: Season, user_ids: Iterable[int]) -> None:
        cls.send_to(user_ids, circle=season.circle, season=season)

    def still_matters(self) -> bool:
        return self.membership is not None and self.membership.has_joined


class ClosingSoon(SeasonNotice):
    code = "closing"
    urgency = Urgency.DEADLINE

    def still_matters(self) -> bool:
        is_awaited = self.season.awaited().filter(user=self.user).exists
        return super().still_matters() and self.user.pk in self.season.warned and is_awaited()

    def words(self) -> Item:
        assert self.season.closes_at
        return self.item(
            _("Time is short in “%(circle)s”, and your table waits for you"),
            _("On %(date)s it is scored as it stands.")
            % {"date": day_and_month(self.season.closes_at.astimezone(self.user.zone))},
            _("Take your turn"),
        )


class Crowned(SeasonNotice):
    code = "crowned"
    shown_by = "crowning"

    def still_matters(self) -> bool:
        return super().still_matters() and bool(self.season.champions.all())

    def words(self) -> Item:
        news = crowned(self.season.champions_in_order, self.circle, self.user)
        detail = _("Season %(number)d is decided.") % {"number": self.season.number}
        return Item(self, news, detail, _("See the crowning"), self.season.get_absolute_url())


def crowned(champions: list[User], circle: Circle, reader: User | None = None) -> str:
    if champions == [reader]:
        news = _("You are champion of “%(circle)s”")
    elif reader in champions:
        news = _("You share the title of “%(circle)s”")
    elif len(champions) == 1:
        news = _("%(names)s is champion of “%(circle)s”")
    else:
        news = _("%(names)s share the title of “%(circle)s”")
    return news % {"names": a_few(list(map(str, champions))), "circle": circle}


class Gathering(Summons):
    code = "gathering"
    urgency = Urgency.INVITATION

    @classmethod
    def post(cls, circle: Circle, game: Game) -> None:
        others = circle.memberships.active().exclude(user=game.host_id)
        cls.summon(game, others.values_list("user", flat=True))

    def still_matters(self) -> bool:
        evening = self.game.evening
        member = self.reader.memberships.get(evening.circle_id) if evening else None
        is_open = self.game.status == Status.WAITING and self.could_sit_down
        return is_open and member is not None and member.has_joined

    def words(self) -> Item:
        game = self.game
        return self.item(
            _("“%(circle)s” is playing together now"),
            _("%(name)s has opened a table. Sit down before it begins.") % {"name": game.host},
            _("Take a seat"),
            circle=game.evening and game.evening.circle,
        )
