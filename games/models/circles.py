"""Circles and their members."""

from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from zouave_site.accounts import names

from .game import Game, Pace, new_game_id


class Circle(models.Model):
    """A family or a club. One that everyone has left has no organiser, and no page."""

    class Every(models.IntegerChoices):
        WHEN_OVER = 1, _("When most of the last round is over")  # and a day has passed
        THREE_DAYS = 3, _("Every 3 days")
        WEEK = 7, _("Every 7 days")
        FORTNIGHT = 14, _("Every 14 days")
        BY_HAND = 0, _("Only by hand")

    class StockName(models.TextChoices):
        """What the site calls a circle that has no name of its own. One that is made at a table is
        named for that day, and those come first, in the week's order."""

        MONDAY = "mon", _("The Monday Circle")
        TUESDAY = "tue", _("The Tuesday Circle")
        WEDNESDAY = "wed", _("The Wednesday Circle")
        THURSDAY = "thu", _("The Thursday Circle")
        FRIDAY = "fri", _("The Friday Circle")
        SATURDAY = "sat", _("The Saturday Circle")
        SUNDAY = "sun", _("The Sunday Circle")
        PLAIN = "plain", _("Our circle")  # a moderator took its name away
        CLOSED = "closed", _("A closed circle")

    name = models.CharField(max_length=40, blank=True, help_text="Empty if it has a stock name.")
    stock_name = models.CharField(max_length=6, choices=StockName, blank=True)
    link = models.CharField(max_length=16, unique=True, default=new_game_id)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="organising"
    )
    origin = models.OneToOneField(
        Game,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The finished table at which it was made.",
    )
    created_at = models.DateTimeField(default=timezone.now)

    # How its tables are set.
    deal_count = models.PositiveSmallIntegerField(
        "deals", choices=Game.DealCount, default=Game.DealCount.ONE
    )
    deck_size = models.PositiveSmallIntegerField(
        choices=Game.DeckSize, default=Game.DeckSize.TO_SEVEN
    )
    pace = models.CharField(max_length=4, choices=Pace, default=Pace.THREE_DAYS)
    snap = models.PositiveSmallIntegerField(choices=Game.Snap, default=Game.Snap.FIVE)
    glance = models.BooleanField("at a glance", default=True)

    every = models.PositiveSmallIntegerField(choices=Every, default=Every.BY_HAND)
    season_rounds = models.PositiveSmallIntegerField(default=4)
    rounds = models.PositiveIntegerField(default=0, help_text="How many have been dealt.")
    dealt_at = models.DateTimeField(null=True, blank=True)
    next_round_at = models.DateTimeField(null=True, blank=True, db_index=True)
    is_stalled = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It runs itself, and too few were ready when its round was due.",
    )

    def __str__(self) -> str:
        return names.isolated(self.name_shown)

    def get_absolute_url(self) -> str:
        return reverse("circle", args=[self.link])

    @property
    def name_shown(self) -> str:
        return self.get_stock_name_display() if self.stock_name else self.name

    @property
    def runs_itself(self) -> bool:
        return self.every == self.Every.WHEN_OVER


class OldLink(models.Model):
    """A link that the organiser has replaced."""

    link = models.CharField(max_length=16, primary_key=True)
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="old_links")

    def __str__(self) -> str:
        return f"An old link of {self.circle}"


def _honours(laurel: bool, fez: bool) -> tuple[str, ...]:
    return ("laurel",) * laurel + ("fez",) * fez


class MembershipQuerySet(models.QuerySet["Membership"]):
    def joined(self) -> Self:
        return self.filter(state=Membership.State.JOINED)

    def active(self) -> Self:
        """Those who take part. A suspended member only keeps their place."""
        return self.joined().filter(user__is_active=True)

    def honours(self, circle_id: int | None) -> dict[int, tuple[str, ...]]:
        """What each member of a circle wears, by their ids."""
        if circle_id is None:
            return {}
        members = self.joined().filter(circle=circle_id).order_by()
        worn = members.values_list("user", "wears_laurel", "wears_fez")
        return {user_id: _honours(laurel, fez) for user_id, laurel, fez in worn}

    def welcome(self) -> Self:
        return self.filter(state__in=[Membership.State.INVITED, Membership.State.JOINED])


class Membership(models.Model):
    class State(models.TextChoices):
        INVITED = "invited"
        JOINED = "joined"
        LEFT = "left"  # kept so that a moderator cannot leave a circle to read its cases
        REMOVED = "removed"

    class LeftOut(models.TextChoices):
        HOLIDAY = "holiday", _("on holiday")
        BUSY = "busy", _("held cards in three of the circle's games")
        NO_ROOM = "no-room", _("sat at too many tables")
        # The cause is a block, which the others must not learn of.
        NO_SEAT = "no-seat", _("no seat could be found")

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    state = models.CharField(max_length=7, choices=State, default=State.JOINED)
    dealt_in = models.BooleanField(default=True)
    left_out = models.CharField(
        max_length=7,
        choices=LeftOut,
        blank=True,
        help_text="Why the last round left them out, though they wanted to be dealt in.",
    )
    wears_laurel = models.BooleanField(default=False, help_text="Is its latest champion.")
    wears_fez = models.BooleanField(default=False, help_text="Was the last to be Zouaved.")
    joined_at = models.DateTimeField(default=timezone.now)
    read_up_to = models.PositiveBigIntegerField(default=0, help_text="The id of a message.")

    objects = MembershipQuerySet.as_manager()

    class Meta:
        ordering = ["joined_at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["circle", "user"], name="one_membership_a_player")
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.circle}"

    @property
    def has_joined(self) -> bool:
        return self.state == self.State.JOINED

    @property
    def honours(self) -> tuple[str, ...]:
        """What their portrait wears, as ids in the art."""
        return _honours(self.wears_laurel, self.wears_fez)

    @property
    def absence_shown(self) -> str:
        """A label for the list of members, on someone who is taking no part."""
        if not self.user.is_active:
            return pgettext("a circle's member", "suspended")
        if not self.has_joined:
            return pgettext("a circle's member", "invited")
        if not self.dealt_in:
            return pgettext("a circle's member", "sitting out")
        return pgettext("a circle's member", "on holiday") if self.user.is_on_holiday else ""
