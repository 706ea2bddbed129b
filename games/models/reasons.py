"""Why a moderator gave a ruling or a sanction."""

from django.db import models
from django.utils import translation
from django.utils.translation import gettext_lazy as _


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
        """The desk is in English, whatever the moderator's language."""
        with translation.override(None):
            return str(self.label)


class Reasoned(models.Model):
    """Has either a stock reason, which each player reads in their own language, or a typed one."""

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
