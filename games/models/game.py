"""A game, its secret deal, and the match that may tie it to two others."""

from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.db import connection, models
from django.db.models import F, Q, Subquery, Value
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.chance import dice
from games.rules.cards import Pile, read_cards

from . import kinds
from .daily import DailyDeal, first_open_date

if TYPE_CHECKING:
    from .seats import Seat

DISPUTES_CLOSE_AFTER = timedelta(days=7)
ID_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
ID_PATTERN = "[a-z0-9]{16}"
IS_REMATCH = Q(follows__isnull=False)
MAX_SEATS = 5


def new_game_id() -> str:
    """An id of 79 random bits, since a table's address is its invitation. So is a circle's."""
    return "".join(dice.choice(ID_ALPHABET) for _ in range(16))


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class Pace(models.TextChoices):
    NONE = "none", _("No clock")
    LIVE = "30s", _("30 seconds")
    DAY = "1d", _("1 day")
    THREE_DAYS = "3d", _("3 days")
    WEEK = "7d", _("7 days")

    @classmethod
    def slow(cls) -> list["Pace"]:
        return [cls.DAY, cls.THREE_DAYS, cls.WEEK]

    @property
    def duration(self) -> timedelta:
        """The length of a turn, at any pace but `NONE`."""
        amount = int(self.value[:-1])
        return timedelta(seconds=amount) if self == Pace.LIVE else timedelta(days=amount)


A_SEARCH = {
    **{"listed": True, "follows_id": None, "seat_count": 2, "deal_count": 3, "deck_size": 28},
    **{"pace": Pace.THREE_DAYS, "glance": True, "snap": 5},
}


class GameQuerySet(models.QuerySet["Game"]):
    # A plain True is written as a bare column, which SQLite does not look up in an index.

    def joinable(self) -> Self:
        """Those in the lobby. Any waiting table can be joined by whoever has its address."""
        return self.filter(status=Status.WAITING, listed=Value(True), follows=None)

    def watchable(self) -> Self:
        return self.filter(status=Status.PLAYING, listed=Value(True))

    def once_listed(self) -> Self:
        return self.filter(status=Status.OVER, listed=Value(True))

    def wholly_over(self) -> Self:
        """One for each finished game or match. A match's is the deal that ended it."""
        return self.filter(Q(match=None) | Q(match__ended_with=F("deal_number"))).exclude(
            ended_at=None
        )

    def with_movable_deadline(self) -> Self:
        return self.filter(kinds.WITH_A_MOVABLE_DEADLINE)

    def lock(self) -> Self:
        """Lock these games until the transaction ends. One order for all rules out a deadlock."""
        if connection.features.has_select_for_update:  # on SQLite the transaction is the lock
            list(self.select_for_update(of=["self"]).order_by("pk").values_list("pk"))
        return self

    def get_with_deals_locked(self, game_id: str) -> "Game":
        """Read a game, and by the same query lock it and the other deals of its match."""
        if connection.features.has_select_for_update:
            match = Subquery(Game.objects.filter(pk=game_id).values("match"))
            deals = self.filter(Q(pk=game_id) | Q(match=match)).select_for_update().order_by("pk")
            if game := {deal.pk: deal for deal in deals}.get(game_id):
                return game
        return self.get(pk=game_id)

    def revise(self, **changes: object) -> None:
        """Change these games in one statement, and have their open pages redraw."""
        self.update(revision=F("revision") + 1, **changes)


class Game(models.Model):
    """A table and its game. The deal and the moves are the truth; `version`, `turn`, `standing`
    and the times are copies for lists and for the clock."""

    class DeckSize(models.IntegerChoices):
        FULL = 52, _("52 cards")
        TO_TEN = 40, _("40 cards")
        TO_SEVEN = 28, _("28 cards")

    class DealCount(models.IntegerChoices):
        ONE = 1, _("One deal")
        THREE = 3, _("3 deals at once")

    class Snap(models.IntegerChoices):
        OFF = 0, pgettext_lazy("Snap", "Off")
        THREE = 3, _("3 seconds")
        FIVE = 5, _("5 seconds")
        TEN = 10, _("10 seconds")

    class CalledOff(models.TextChoices):
        CANCELLED = "cancelled"
        HOST_GONE = "host-gone"
        NOBODY_LEFT = "no-guests", "Nobody left to wait for"
        EXPIRED = "expired"

    class Rated(models.TextChoices):
        NO = "no"
        DUE = "due"
        COUNTED = "counted"
        REVOKED = "revoked"  # voided after it was counted, and still in the ratings

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    follows = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="The game of which this is the rematch.",
    )
    daily = models.ForeignKey(
        DailyDeal, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    is_practice = models.BooleanField(default=False, help_text="Of a daily deal that has ended.")
    circle = models.ForeignKey(
        "Circle", models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    season = models.ForeignKey(
        "Season", models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    round = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Of its season. A final has none."
    )
    is_for_fun = models.BooleanField(default=False, help_text="It has outlasted its season.")
    evening = models.ForeignKey(
        "Evening", models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    match = models.ForeignKey(
        "Match", models.PROTECT, null=True, blank=True, related_name="deals", db_index=False
    )
    deal_count = models.PositiveSmallIntegerField("deals", choices=DealCount, default=DealCount.ONE)
    deal_number = models.PositiveSmallIntegerField(default=1)
    seat_count = models.PositiveSmallIntegerField("seats")
    deck_size = models.PositiveSmallIntegerField(choices=DeckSize)
    pace = models.CharField(max_length=4, choices=Pace, default=Pace.THREE_DAYS)
    snap = models.PositiveSmallIntegerField(choices=Snap, default=Snap.OFF)
    listed = models.BooleanField(default=False)
    glance = models.BooleanField("at a glance", default=False)
    bot_strength = models.CharField(
        max_length=8, default="corporal", help_text="Of any bots that fill its empty seats."
    )

    status = models.CharField(max_length=7, choices=Status, default=Status.WAITING)
    void = models.BooleanField(default=False)
    called_off_because = models.CharField(max_length=9, choices=CalledOff, blank=True)
    disputed = models.BooleanField(default=False, help_text="Spares each move a search for cases.")
    rated = models.CharField(max_length=7, choices=Rated, default=Rated.NO)
    has_extra_time = models.BooleanField(
        default=False, help_text="It is listed, and a player had extra time when it was dealt."
    )
    commitment = models.CharField(max_length=64, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="The number of actions so far.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    talk_revision = models.PositiveIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(null=True, blank=True)
    awaited = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The seat whose turn or, at a glance table, sitting it is."
    )
    standing = models.JSONField(
        default=dict,
        blank=True,
        help_text="Cards left and the last news, as everyone may see them.",
    )
    veiled_from = models.PositiveIntegerField(
        null=True, blank=True, help_text="The number of the veiled turn's lift."
    )
    look_began_at = models.DateTimeField(null=True, blank=True)
    look_ends_at = models.DateTimeField(null=True, blank=True, help_text="Unless it is untimed.")
    looked_for = models.DurationField(default=timedelta(), help_text="All its looks together.")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    moved_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(
        null=True, blank=True, help_text="Of the turn or, at a waiting table, of the invitation."
    )
    card_deadline = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True, help_text="When the clock looks next.")

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="game_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["status", "listed", "created_at"], name="game_lobby"),
            models.Index(fields=["match"], name="game_match", condition=Q(match__isnull=False)),
            models.Index(
                fields=["evening"], name="game_evening", condition=Q(evening__isnull=False)
            ),
            models.Index(
                fields=["season", "round"], name="game_season", condition=Q(season__isnull=False)
            ),
            models.Index(fields=["started_at", "deal_number"], name="game_begun"),
            models.Index(fields=["created_at", "id"], name="game_newest"),
            models.Index(fields=["rated", "ended_at"], name="game_rated"),
            models.Index(fields=["status"], name="game_rematch", condition=IS_REMATCH),
            models.Index(
                fields=["circle", "ended_at"], name="game_circle", condition=Q(circle__isnull=False)
            ),
        ]
        constraints = [
            # Nulls are left out, or SQLite would use this index for `follows=None`, which is slow.
            models.UniqueConstraint(fields=["follows"], name="one_rematch", condition=IS_REMATCH)
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def kind(self) -> kinds.Kind:
        return kinds.of(self)

    # A game on its own answers these as a match of one deal.

    @property
    def has_several_deals(self) -> bool:
        return self.match_id is not None

    @property
    def first_deal_id(self) -> str:
        """The same for all of a match's deals, so it tells a player's games apart."""
        return self.match_id or self.pk

    @property
    def is_wholly_over(self) -> bool:
        return self.match.ended_with is not None if self.match else self.status == Status.OVER

    @property
    def holds_the_result(self) -> bool:
        """Whether the whole game's result goes on this deal's seats: it was the last to end."""
        return self.match is None or self.match.ended_with == self.deal_number

    def all_deals(self) -> GameQuerySet:
        return Game.objects.filter(Q(match=self.match_id) if self.match_id else Q(pk=self.pk))

    def other_deals(self) -> GameQuerySet:
        if self.match_id is None:
            return Game.objects.none()
        return Game.objects.filter(match=self.match_id).exclude(pk=self.pk)

    def number_of(self, seat: "Seat") -> int:
        """Where the player of a seat in any of the deals sits in this one. In each, the seats are
        moved on by one."""
        return ((seat.number or 0) + seat.game.deal_number - self.deal_number) % self.seat_count

    def awaits(self, seat: "Seat") -> bool:
        """Whether this deal waits for the player of a seat in any of them."""
        return self.number_of(seat) == self.awaited and self.awaited not in self.standing["left"]

    def seated(self, seats: Iterable["Seat"]) -> list["Seat"]:
        """The seats of any of the deals, in the order of this one."""
        return sorted(seats, key=self.number_of)

    def deals(self) -> list["Game"]:
        """All the deals in their order, for a game that was read with `match__deals`."""
        deals = self.match.deals.all() if self.match else [self]
        return sorted(deals, key=lambda deal: deal.deal_number)

    def all_seats(self) -> list["Seat"]:
        """The seats of all the deals, for a game that was read with them."""
        return [seat for deal in self.deals() for seat in deal.seats.all()]

    @property
    def deal_label(self) -> str:
        """Such as "Deal 2 of 3". It is empty for a game on its own."""
        blanks = {"number": self.deal_number, "count": self.deal_count}
        return gettext("Deal %(number)d of %(count)d") % blanks if self.match_id else ""

    def labelled(self, news: str) -> str:
        """News of this game, which says what deal it is of if there are three."""
        # Translators: Such as "Deal 2 of 3: Ben caught you".
        blanks = {"deal": self.deal_label, "news": news}
        return gettext("%(deal)s: %(news)s") % blanks if self.match_id else news

    @property
    def has_own_result(self) -> bool:
        """Whether the rules' order is sure to be its result, so that its log can end on that."""
        return not (self.void or self.match_id or self.daily_id)

    @property
    def bots_seed(self) -> str:
        """What decides the bots' choices: with the same seed, they answer the same play alike."""
        return self.daily.seed if self.daily else self.pk

    @property
    def out(self) -> list[int]:
        """The numbers of the seats that have gone out of a running game, the first first."""
        numbers: list[int] = self.standing.get("out", [])
        return numbers

    def is_still_in(self, number: int | None) -> bool:
        """Whether this seat holds cards in a running game, as far as everyone has seen."""
        is_gone = number in self.out or number in self.standing.get("left", [])
        return self.ended_at is None and not is_gone

    @property
    def is_live(self) -> bool:
        return self.pace in (Pace.LIVE, Pace.NONE)

    @property
    def is_timed_live(self) -> bool:
        return self.is_live and self.kind.has_clock

    # What it means to be listed.

    @property
    def is_watchable(self) -> bool:
        return self.listed

    @property
    def may_be_rated(self) -> bool:
        # Friends at a private table could feed each other wins.
        return self.listed and not (self.void or self.has_extra_time)

    @property
    def is_a_search(self) -> bool:
        """Whether it is set as "Find an opponent" sets its tables."""
        return all(getattr(self, name) == value for name, value in A_SEARCH.items())

    @property
    def is_strict_about_lapses(self) -> bool:
        # Among strangers an absent player forfeits. Among friends a stand-in keeps their seat.
        return self.listed

    @property
    def is_sealed(self) -> bool:
        """Whether it is a run at a daily deal that someone can still play."""
        return self.daily_id is not None and self.daily_id >= first_open_date()

    @property
    def takes_disputes(self) -> bool:
        in_time = self.ended_at is None or timezone.now() <= self.ended_at + DISPUTES_CLOSE_AFTER
        return in_time and not self.void and self.kind.takes_cases

    @property
    def was_abandoned(self) -> bool:
        """Whether it is void because nobody moved, and not by a moderator's ruling."""
        return self.void and self.called_off_because == self.CalledOff.EXPIRED

    @property
    def keeps_its_seats(self) -> bool:
        """Whether its seats are only for the players of the game that it follows."""
        return self.follows_id is not None and self.kind.counts_heads

    @property
    def was_called_off(self) -> bool:
        return self.status == Status.OVER and self.started_at is None

    @property
    def is_final(self) -> bool:
        return self.season_id is not None and self.round is None

    @property
    def stake(self) -> str:
        """What it is to its season, in a word or two."""
        if self.season_id is None:
            return ""
        if self.is_for_fun:
            return gettext("For fun")
        if self.is_final:
            return gettext("The final")
        return gettext("Round %(number)d") % {"number": self.round}

    @property
    def hint_for_latecomers(self) -> str:
        """How someone who has no seat can get one in the next game, if they can."""
        if self.evening and not self.evening.is_over:
            return gettext("For the next one, ask them to tap “Let others join”.")
        return ""

    @property
    def is_watched_by_its_company(self) -> bool:
        return self.circle_id is not None

    @property
    def company_id(self) -> int | None:
        """The circle whose fez is at stake."""
        return self.evening.circle_id if self.evening else self.circle_id


class Deal(models.Model):
    """A game's secret. It is kept off the game's row, which templates and the admin see."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True)
    deck = models.CharField(max_length=200)
    salt = models.CharField(max_length=32)

    def __str__(self) -> str:
        return f"The deal of {self.game_id}"

    @property
    def cards(self) -> Pile:
        return read_cards(self.deck)


class Match(models.Model):
    """Ties three games that were dealt together. Its id is that of the first, which was their
    waiting table, and holds their talk and their rematch. Players know it only as a game."""

    first_deal = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    ended_with = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The number of the deal that was the last to end."
    )

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"The match of {self.pk}"
