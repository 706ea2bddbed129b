"""Players, and the names that they hold."""

import secrets
from datetime import date
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from . import names


class Portrait(models.TextChoices):
    """The faces that a player can choose. Each is drawn in static/img/art.svg."""

    LADY = "lady", pgettext_lazy("portrait", "Lady")
    GENTLEMAN = "gentleman", pgettext_lazy("portrait", "Gentleman")
    SAILOR = "sailor", pgettext_lazy("portrait", "Sailor")
    CANTINIERE = "cantiniere", pgettext_lazy("portrait", "Cantinière")
    SCHOLAR = "scholar", pgettext_lazy("portrait", "Scholar")
    DOWAGER = "dowager", pgettext_lazy("portrait", "Dowager")
    DRUMMER = "drummer", pgettext_lazy("portrait", "Drummer")
    PAINTER = "painter", pgettext_lazy("portrait", "Painter")
    NURSE = "nurse", pgettext_lazy("portrait", "Nurse")
    COLONEL = "colonel", pgettext_lazy("portrait", "Colonel")
    TRAVELLER = "traveller", pgettext_lazy("portrait", "Traveller")
    DANCER = "dancer", pgettext_lazy("portrait", "Dancer")


PORTRAITS = Portrait.values


class ExtraTime(models.TextChoices):
    NONE = "none", pgettext_lazy("extra time", "None")
    TRIPLE = "triple", gettext_lazy("Triple time")
    UNTIMED = "untimed", gettext_lazy("No timing, with each turn as a list")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Find a player by name, however their keyboard spells it. Someone whose name was taken
        away may not know their new one, so the old one works too."""
        key = names.key(username or "")
        if player := self.filter(name_key=key, is_guest=False).first():
            return player
        in_use = Name.objects.filter(Q(key=F("user__name_key")) | Q(user__must_choose_a_name=True))
        spelt_so = in_use.filter(spelling=names.spelling(key))
        # Older accounts can share a spelling, so an exact key comes first.
        closest = spelt_so.filter(key=key) or spelt_so.order_by("user")
        return self.get(pk__in=closest.values("user")[:1])

    def ever_called(self, part_of_name: str) -> "models.QuerySet[User]":
        key = names.key(part_of_name)
        held = Name.objects.filter(spelling__contains=names.spelling(key) or key).values("user")
        return self.filter(Q(name_key__contains=key) | Q(pk__in=held), is_guest=False)

    def lock(self, user: "User") -> None:
        """Read this player afresh, and hold back their other requests until the transaction ends.
        Lock games first."""
        user.refresh_from_db(from_queryset=self.select_for_update(no_key=True))

    def name_is_taken(self, name: str, *, asking: "User | None" = None) -> bool:
        """Whether anyone has or had this name, or one that looks like it. The player who is
        `asking` can have their own old name back."""
        key, shapes = names.key(name), names.shape_digests(name)
        held = Name.objects.filter(Q(key=key) | Q(shape__in=shapes))
        if asking:
            held = held.exclude(user=asking, forbidden=False)
        retired = RetiredName.objects.filter(
            Q(digest__in=[names.digest(key), *shapes])
            | Q(digest__in=names.rough_digests(name), rough=True)
        )
        return held.exists() or retired.exists()

    def create_guest(self, *, time_zone: str) -> "User":
        guest = self.model(is_guest=True, time_zone=time_zone)
        guest.username = f"#{secrets.token_hex(11)}"  # no player's name has a "#"
        guest.last_login = guest.date_joined
        guest.set_unusable_password()
        guest.save()
        return guest

    def create_superuser(self, username: str, *args: Any, **kwargs: Any) -> "User":
        if self.name_is_taken(username):
            raise ValidationError(names.TAKEN)
        return super().create_superuser(username, *args, **kwargs)


class User(auth.AbstractUser):
    username = models.CharField(
        "name", max_length=names.MAX_LENGTH, unique=True, validators=[names.validate_name]
    )
    # SQLite can ignore the case of ASCII letters only, so the folding is done here.
    name_key = models.CharField(max_length=names.MAX_LENGTH * 3, unique=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    holiday_until = models.DateTimeField(null=True, blank=True, editable=False)
    sign_in_round = models.PositiveIntegerField(default=0, editable=False)
    deleted = models.BooleanField(default=False, editable=False)
    is_guest = models.BooleanField(
        default=False, editable=False, help_text="It has no name or password yet."
    )

    portrait = models.CharField(max_length=10, choices=Portrait, blank=True)
    extra_time = models.CharField(max_length=7, choices=ExtraTime, default=ExtraTime.NONE)
    is_warmed_up = models.BooleanField(
        default=False, editable=False, help_text="Has had the warm-up, or played against the clock."
    )
    drill_best = models.PositiveIntegerField(default=0, editable=False)
    drill_best_untimed = models.PositiveIntegerField(default=0, editable=False)
    time_zone = models.CharField(max_length=40, blank=True)
    chose_time_zone = models.BooleanField(
        default=False, editable=False, help_text="Or it follows their browser."
    )
    language = models.CharField(max_length=12, blank=True, editable=False)
    chose_language = models.BooleanField(
        default=False, editable=False, help_text="Or it follows their browser."
    )
    offer_ends_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Of notices, which is made to them once."
    )
    renamed_at = models.DateTimeField(null=True, blank=True, editable=False)
    must_choose_a_name = models.BooleanField(default=False, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "player"
        indexes = [
            models.Index(fields=["date_joined"], name="player_joined"),
            models.Index(fields=["last_login"], name="guest_seen", condition=Q(is_guest=True)),
        ]

    def __str__(self) -> str:
        return names.isolated(self.name_shown)

    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new, self.name_key = self._state.adding, names.key(self.username)
        with transaction.atomic(savepoint=is_new):
            super().save(*args, **kwargs)
            if is_new and not self.is_guest:
                self.hold_name()

    def hold_name(self) -> None:
        """Keep their name from others. Raises `IntegrityError` if somebody holds one like it."""
        held = set(self.names.values_list("shape", flat=True))
        key, spelling = self.name_key, names.spelling(self.username)
        for shape in names.shape_digests(self.username) - held:
            self.names.create(key=key, spelling=spelling, shape=shape)
        if not self.names.filter(key=key).exists():
            self.names.create(key=key, spelling=spelling)

    def forbid_name(self, rude_name: str) -> None:
        """Forbid this name, and any other name of theirs that looks like it."""
        shapes = names.shape_digests(rude_name)
        for name in self.names.all():
            if shapes & {name.shape, *names.shape_digests(name.key.title())}:
                self.names.filter(key=name.key).update(forbidden=True)

    def retire_names(self) -> None:
        """Forget every name that this player has had, and still keep them from everyone."""
        for name in self.names.all():
            for digest in filter(None, (names.digest(name.key), name.shape)):
                RetiredName.objects.get_or_create(digest=digest)
        self.names.all().delete()

    @property
    def name_shown(self) -> str:
        """What to call them. The `username` of a guest or a deleted account is a placeholder."""
        if self.deleted:
            return _("Former player %(number)d") % {"number": self.pk}
        return _("Guest") if self.is_guest else self.username

    @property
    def is_on_holiday(self) -> bool:
        return self.holiday_until is not None and self.holiday_until > timezone.now()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def portrait_shown(self) -> str:
        """The chosen portrait, or a default that differs between players who joined together."""
        return self.portrait or PORTRAITS[self.pk % len(PORTRAITS)]

    def note_warmed_up(self) -> None:
        if not self.is_warmed_up:
            self.is_warmed_up = True
            self.save(update_fields=["is_warmed_up"])

    def end_sign_ins(self) -> None:
        """Sign them out everywhere, once saved. Lifting a suspension does not undo it."""
        self.sign_in_round += 1

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}:{self.sign_in_round}"

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_short_name(self) -> str:
        return self.name_shown

    def get_full_name(self) -> str:
        return self.name_shown


class Name(models.Model):
    """A name that a player has or had, with a row for each of its shapes. Nobody else may take it,
    or one that looks like it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="names")
    key = models.CharField(max_length=names.MAX_LENGTH * 3, db_index=True)
    spelling = models.CharField(max_length=names.MAX_LENGTH * 3, db_index=True)
    shape = models.CharField(
        max_length=64,
        unique=True,
        null=True,
        blank=True,
        help_text="A digest, unless an older name has it.",
    )
    forbidden = models.BooleanField(default=False, help_text="By a moderator.")

    def __str__(self) -> str:
        return self.key


class RetiredName(models.Model):
    """The name of a deleted account, which nobody else may take."""

    digest = models.CharField(max_length=64, primary_key=True)
    rough = models.BooleanField(
        default=False, help_text="It was made when shapes were rough, and is compared that way."
    )

    def __str__(self) -> str:
        return self.digest
