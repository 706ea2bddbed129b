from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.urls import reverse
from django.utils import timezone

from . import names


class Portrait(models.TextChoices):
    """Each is drawn in static/img/art.svg."""

    LADY = "lady"
    GENTLEMAN = "gentleman"
    SAILOR = "sailor"
    CANTINIERE = "cantiniere", "Cantinière"
    SCHOLAR = "scholar"
    DOWAGER = "dowager"
    DRUMMER = "drummer"
    PAINTER = "painter"
    NURSE = "nurse"
    COLONEL = "colonel"
    TRAVELLER = "traveller"
    DANCER = "dancer"


class ExtraTime(models.TextChoices):
    NONE = "none", "None"
    TRIPLE = "triple", "Triple time"
    UNTIMED = "untimed", "No timing, with each turn as a list"


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=names.key(username or ""))

    def lock(self, user: "User") -> None:
        """Hold back this player's other requests until the transaction ends. Lock games first."""
        self.select_for_update(no_key=True).get(pk=user.pk)

    def name_is_taken(self, name: str) -> bool:
        return (
            self.filter(name_key=names.key(name)).exists()
            or RetiredName.objects.filter(digest=names.digest(name)).exists()
        )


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

    portrait = models.CharField(max_length=10, choices=Portrait, blank=True)
    extra_time = models.CharField(max_length=7, choices=ExtraTime, default=ExtraTime.NONE)
    has_had_a_look = models.BooleanField(default=False, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "player"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = names.key(self.username)
        super().save(*args, **kwargs)

    @property
    def is_on_holiday(self) -> bool:
        return self.holiday_until is not None and self.holiday_until > timezone.now()

    @property
    def portrait_shown(self) -> str:
        """Until they choose, players who joined together get different ones."""
        return self.portrait or Portrait.values[self.pk % len(Portrait)]

    def end_sign_ins(self) -> None:
        """Once saved, no earlier sign-in works again, even after a suspension is lifted."""
        self.sign_in_round += 1

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}:{self.sign_in_round}"

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_short_name(self) -> str:
        return self.username

    def get_full_name(self) -> str:
        return self.username


class RetiredName(models.Model):
    """The name of a deleted account, which nobody else may take."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest
