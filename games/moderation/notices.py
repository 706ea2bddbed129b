"""Notices of a case, and of what a moderator has done to a player."""

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models import Dispute, Notice, moderators
from games.notices.base import Item, NoticeKind, Reader, Urgency
from games.play.notices import rivals_of
from games.play.table import Table
from zouave_site.accounts.models import User

Ruling = Dispute.Ruling


class CaseNotice(NoticeKind):
    """News of a disputed call or a report. Its headline can name the `rivals` in its game."""

    urgency = Urgency.SETBACK

    def __init__(self, notice: Notice, reader: Reader) -> None:
        super().__init__(notice, reader)
        assert notice.case
        self.case, self.game = notice.case, notice.game
        self.is_call = self.case.kind == Dispute.Kind.CALL

    def blanks(self) -> dict[str, object]:
        return {"rivals": rivals_of(self.user.pk, self.game) if self.game else ""}

    def path(self) -> str:
        return self.case.players_url

    def of_its_deal(self, detail: str) -> str:
        is_of_one_deal = self.is_call and self.case.ruling != Ruling.VOID
        return self.game.labelled(detail) if self.game and is_of_one_deal else detail


class CaseWaits(CaseNotice):
    code = "case"
    urgency = Urgency.ROUTINE
    is_news = False

    @classmethod
    def post(cls, case: Dispute) -> None:
        # Which of them may judge it is asked when the notice is sent.
        cls.send_to(moderators.everyone().values_list("pk", flat=True), game=case.game, case=case)

    def still_matters(self) -> bool:
        cases = Dispute.objects.open().for_moderator(self.user.pk).filter(pk=self.case.pk)
        return moderators.is_moderator(self.user) and cases.exists()

    def words(self) -> Item:
        path = reverse("admin:games_dispute_change", args=[self.case.pk])
        with translation.override(None):  # its title at the desk, which is in English
            title = f"{self.case}."
        return self.item(_("A case waits for a moderator"), title, _("Open the case"), path)


class Disputed(CaseNotice):
    code = "dispute"

    @classmethod
    def post(cls, table: Table, case: Dispute) -> None:
        cls.send_to(set(table.user_ids) - {case.raised_by_id}, game=table.game, case=case)

    def still_matters(self) -> bool:
        return self.case.is_open

    def words(self) -> Item:
        return self.item(
            _("%(name)s disputes a call in your game with %(rivals)s"),
            self.of_its_deal(_("You can add a statement before a moderator rules.")),
            _("See the dispute"),
            name=self.case.raised_by,
        )


class Decided(CaseNotice):
    """News that a case has been ruled on, or has lapsed."""

    code = "ruling"

    @classmethod
    def post(cls, table: Table | None, case: Dispute) -> None:
        hearers = {case.raised_by_id}
        is_public = case.kind == Dispute.Kind.CALL or case.ruling == Ruling.VOID
        if table and case.ruling and is_public:
            hearers.update(table.user_ids)
        cls.send_to(hearers, game=table.game if table else None, case=case)

    def words(self) -> Item:
        case = self.case
        if case.state == Dispute.State.LAPSED:
            dispute = _("Your dispute in your game with %(rivals)s has lapsed")
            headline = dispute if self.is_call else _("Your report has lapsed")
            detail = _("No moderator ruled on it in 14 days, so nothing changes.")
            return self.item(headline, self.of_its_deal(detail), _("Go and see"))
        detail = _("The reason given: “%(reason)s”") % {"reason": case.reason_shown}
        button = _("Go to the table") if self.game and not self.is_call else _("See the ruling")
        number = self.game and self.game.deal_number
        return self.item(self._ruled(), self.of_its_deal(detail), button, number=number)

    def _ruled(self) -> str:
        match self.case.ruling:
            case Ruling.UPHOLD if self.is_call:
                return _("A moderator upheld the disputed call in your game with %(rivals)s")
            case Ruling.UPHOLD:
                return _("A moderator upheld your report")
            case Ruling.OVERTURN:
                return _("A moderator overturned the disputed call in your game with %(rivals)s")
            case Ruling.VOID if self.game and not all(deal.void for deal in self.game.deals()):
                return _("A moderator voided deal %(number)d of your game with %(rivals)s")
            case Ruling.VOID if self.blanks()["rivals"]:
                return _("A moderator voided your game with %(rivals)s")
            case Ruling.VOID:
                return _("A moderator voided your table")
            case Ruling.DISMISS:
                return _("A moderator dismissed your report")
            case Ruling.HIDE:
                return _("A moderator hid what you reported")
            case Ruling.RENAME:
                return _("A moderator took away the name that you reported")
        return _("A moderator closed the circle that you reported")


class Renamed(NoticeKind):
    code = "renamed"
    is_news = False  # the masthead says so

    @classmethod
    def post(cls, user: User) -> None:
        cls.send_to([user.pk])

    def still_matters(self) -> bool:
        return self.user.must_choose_a_name

    def words(self) -> Item:
        return self.item(
            _("A moderator took your name away"),
            _("For now you are “%(name)s”.") % {"name": self.user},
            pgettext("a name", "Choose one"),
            reverse("name"),
        )


class Reinstated(NoticeKind):
    code = "reinstated"

    @classmethod
    def post(cls, user: User) -> None:
        cls.send_to([user.pk])

    def words(self) -> Item:
        headline = _("Your suspension is lifted")
        return self.item(headline, _("You can play again."), _("See your games"))
