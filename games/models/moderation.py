"""Cases for the moderators, and the sanctions that they give."""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, When
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from zouave_site.accounts.models import User

from .circles import Circle, Membership
from .game import Game, Status
from .seats import Seat
from .talk import Message

MAX_STATEMENT_LENGTH = 500


class StockReason(models.TextChoices):
    """What the desk fills in for each ruling, and a moderator may leave as it is."""

    SLIP = "slip", _("A slip is a mistake like any other, so the call stands.")
    CONNECTION = (
        "connection",
        _("The log does not show that the connection caused this, so the call stands."),
    )
    RULED_RIGHTLY = "ruled_rightly", _("The replay bears the ruling out, so the call stands.")
    STRUCK = "struck", _("The call is struck: what happened was out of the player's hands.")
    UNFAIR_GAME = "unfair_game", _("This game was not a fair one, so it has no result.")
    NOTHING_FOUND = (
        "nothing_found",
        _("A moderator has looked, and found nothing against the site's rules."),
    )
    AGREED = "agreed", _("A moderator has looked, and agrees with the report.")
    BAD_WORDS = "bad_words", _("These words have no place at the table.")
    BAD_NAME = "bad_name", _("That name has no place on this site.")
    BAD_CIRCLE = "bad_circle", _("This circle broke the site's rules.")

    @property
    def at_the_desk(self) -> str:
        """Its words in English, as the desk has them whatever the moderator's language."""
        with translation.override(None):
            return str(self.label)


class Reasoned(models.Model):
    """A row with a stock reason, which each player reads in their language, or a typed one."""

    stock_reason = models.CharField(max_length=13, choices=StockReason, blank=True)
    reason = models.TextField(blank=True, help_text="As typed. Empty if it is a stock reason.")

    class Meta:
        abstract = True

    @property
    def reason_shown(self) -> str:
        """The words for a player."""
        return str(StockReason(self.stock_reason).label) if self.stock_reason else self.reason

    @property
    def reason_at_the_desk(self) -> str:
        return StockReason(self.stock_reason).at_the_desk if self.stock_reason else self.reason

    def give_reason(self, words: str) -> None:
        """Take the words from the desk's form. A stock reason left unedited is kept as its code."""
        stock = next((stock for stock in StockReason if stock.at_the_desk == words), None)
        self.stock_reason, self.reason = (stock, "") if stock else ("", words)


def _has_a_part(user: Any, *, game: Any, circle: Any, accused: Any) -> Q:
    """Whether someone sat in a case's game, has been in its circle, or is playing the player whom
    it reports. Each argument is an id, or a reference to one in the outer query."""
    seats = Seat.objects.filter(user=user)
    circles = Membership.objects.filter(user=user)  # even those that they have left
    playing = seats.filter(ended_at=None, game__status=Status.PLAYING)
    return Q(
        Exists(seats.filter(game=game))
        | Exists(circles.filter(circle=circle))
        | Exists(circles.filter(circle__games=game))
        | Exists(playing.filter(game__seats__user=accused))
    )


class DisputeQuerySet(models.QuerySet["Dispute"]):
    def open(self) -> Self:
        return self.filter(state=Dispute.State.OPEN)

    def public(self) -> Self:
        return self.filter(Q(kind=Dispute.Kind.CALL) | Q(ruling=Dispute.Ruling.VOID))

    def for_moderator(self, user_id: int) -> Self:
        """The cases that a moderator may know of: those that they are not party to and have no part
        in. Every page, notice and log entry that shows them a case asks here."""
        cases = self.alias(accused=Case(When(~Q(kind=Dispute.Kind.CALL), then="other_party")))
        has_a_part = _has_a_part(
            user_id, game=OuterRef("game"), circle=OuterRef("circle"), accused=OuterRef("accused")
        )
        return cases.exclude(has_a_part).exclude(raised_by=user_id).exclude(other_party=user_id)


class Dispute(Reasoned):
    """A case for the moderators: a disputed call, or a report."""

    class Kind(models.TextChoices):
        CALL = "call", _("Disputed call")
        MESSAGE = "message", _("Reported message")
        STATEMENT = "statement", _("Reported statement")
        COLLUSION = "collusion", _("Reported collusion")
        PLAYER = "player", _("Reported player")
        CIRCLE = "circle", _("Reported circle")

    class Ground(models.TextChoices):
        SLIP = "slip", _("A slip of the finger")
        CONNECTION = "connection", _("A bad connection")
        WRONG_RULING = "wrong_ruling", _("The site ruled wrongly")

    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("a case's state", "Open")
        RULED = "ruled", pgettext_lazy("a case's state", "Ruled")
        WITHDRAWN = "withdrawn", pgettext_lazy("a case's state", "Withdrawn")
        LAPSED = "lapsed", pgettext_lazy("a case's state", "Lapsed")
        CLOSED = "closed", pgettext_lazy("a case's state", "Closed by a void")

    class Ruling(models.TextChoices):
        # Translators: Only players read these in translation, as what was decided: "Upheld".
        UPHOLD = "uphold", pgettext_lazy("a ruling", "Uphold")
        OVERTURN = "overturn", pgettext_lazy("a ruling", "Overturn")
        VOID = "void", pgettext_lazy("a ruling", "Void")
        DISMISS = "dismiss", pgettext_lazy("a ruling", "Dismiss")
        HIDE = "hide", pgettext_lazy("a ruling", "Hide the words")
        RENAME = "rename", pgettext_lazy("a ruling", "Force a new name")
        CLOSE = "close", pgettext_lazy("a ruling", "Close the circle")

    kind = models.CharField(max_length=9, choices=Kind)
    game = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="disputes")
    circle = models.ForeignKey(
        Circle, models.PROTECT, null=True, blank=True, related_name="disputes"
    )
    raised_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="disputes")
    call = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Counting from 0.")
    ground = models.CharField(max_length=12, choices=Ground, blank=True)
    message = models.ForeignKey(
        Message, models.SET_NULL, null=True, blank=True, related_name="reports"
    )
    statement = models.ForeignKey(
        "Statement", models.SET_NULL, null=True, blank=True, related_name="reports"
    )
    # The caller, the author of what was reported, the reported player, or the circle's organiser.
    other_party = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )

    reported_name = models.CharField(
        max_length=40, blank=True, help_text="A player's or a circle's, when it was reported."
    )
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    opened_at = models.DateTimeField(default=timezone.now)
    lapses_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    ruling = models.CharField(max_length=8, choices=Ruling, blank=True)
    ruled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )

    objects = DisputeQuerySet.as_manager()

    class Meta:
        verbose_name = "case"
        default_permissions = ["view"]
        permissions = [("rule_dispute", "Can rule on cases and give sanctions")]
        indexes = [models.Index(fields=["state", "opened_at"], name="dispute_queue")]
        constraints = [
            models.UniqueConstraint(fields=["game", "call"], name="one_dispute_a_call"),
            models.UniqueConstraint(fields=["raised_by", "message"], name="one_report_a_message"),
            models.UniqueConstraint(
                fields=["raised_by", "statement"], name="one_report_a_statement"
            ),
            models.UniqueConstraint(
                fields=["raised_by", "game"],
                condition=Q(kind="collusion"),
                name="one_report_a_game",
            ),
            models.CheckConstraint(
                condition=Q(ruling="") | ~Q(reason="", stock_reason=""),
                name="a_ruling_has_a_reason",
            ),
        ]

    def __str__(self) -> str:
        return f"Case {self.pk}: {self.get_kind_display().lower()}"

    @property
    def players_url(self) -> str:
        if self.kind == self.Kind.CALL:
            return reverse("dispute", args=[self.game_id, self.call])
        return reverse("table", args=[self.game_id]) if self.game_id else reverse("account")

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def is_about_words(self) -> bool:
        return self.kind in (self.Kind.MESSAGE, self.Kind.STATEMENT)

    @property
    def words(self) -> "Message | Statement | None":
        """What was reported, unless it was deleted with its author's account."""
        return self.message or self.statement

    def part_of(self, player: User) -> str:
        """A player's part in it, for the desk. The other party to a call is accused of nothing."""
        if self.raised_by_id == player.pk:
            return "raised by them"
        return f"raised by {self.raised_by}" if self.kind == self.Kind.CALL else "against them"

    def judges_among(self, moderators: models.QuerySet[User]) -> models.QuerySet[User]:
        """The moderators who may rule on this case, which need not be saved yet."""
        accused = None if self.kind == self.Kind.CALL else self.other_party_id
        # "" and 0 match no row. None would match a bot's seat, or a circle that has no games.
        has_a_part = _has_a_part(
            OuterRef("pk"),
            game=self.game_id or "",
            circle=self.circle_id or 0,
            accused=accused or 0,
        )
        parties = [self.raised_by_id, self.other_party_id or 0]
        return moderators.exclude(has_a_part).exclude(pk__in=parties)


class Statement(models.Model):
    dispute = models.ForeignKey(Dispute, models.CASCADE, related_name="statements")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="statements")
    text = models.TextField(max_length=MAX_STATEMENT_LENGTH)
    at = models.DateTimeField(default=timezone.now)
    hidden = models.BooleanField(default=False, help_text="By a moderator.")

    class Meta:
        ordering = ["at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["dispute", "author"], name="one_statement_a_player")
        ]

    def __str__(self) -> str:
        return f"{self.author} on case {self.dispute_id}"

    @property
    def text_shown(self) -> str:
        # As a message has, so that one template can show either.
        return self.text


class Sanction(Reasoned):
    """What a moderator did to a player's account or name. Only the desk shows the kinds' labels."""

    class Kind(models.TextChoices):
        SUSPEND = "suspend", "Suspend"
        LIFT = "lift", "Lift suspension"
        RENAME = "rename", "Force a new name"
        FORBID = "forbid", "Forbid a former name"

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="sanctions")
    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=7, choices=Kind)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.reason_at_the_desk}"


def lock_rows(rows: models.QuerySet[Any]) -> None:
    """Lock cases, circles or seasons until the transaction ends, in the order of their ids."""
    list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
