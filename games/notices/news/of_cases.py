"""News of a disputed call or a report."""

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games.matches.scoreboard import Scoreboard
from games.models import Dispute, Notice
from games.play.results import Result
from games.play.table import Table

from .item import Item
from .rivals import rivals_of

Ruling = Dispute.Ruling


def tell(notice: Notice, case: Dispute, table: Table | None) -> Item:
    if notice.kind == Notice.Kind.CASE:
        path = reverse("admin:games_dispute_change", args=[case.pk])
        with translation.override(None):  # its title at the desk, which is in English
            title = f"{case}."
        return Item(notice, _("A case waits for a moderator"), title, _("Open the case"), path)
    rivals = rivals_of(notice.user_id, table) if table else ""
    is_call = case.kind == Dispute.Kind.CALL
    if notice.kind == Notice.Kind.DISPUTE:
        blanks = {"name": case.raised_by, "rivals": rivals}
        headline = _("%(name)s disputes a call in your game with %(rivals)s") % blanks
        detail = _("You can add a statement before a moderator rules.")
        button = _("See the dispute")
    elif case.state == Dispute.State.LAPSED:
        headline = _lapsed(case, rivals)
        detail = _("No moderator ruled on it in 14 days, so nothing changes.")
        button = _("Go and see")
    else:
        headline = _ruled(case, rivals, table)
        detail = _("The reason given: “%(reason)s”") % {"reason": case.reason_shown}
        button = _("Go to the table") if case.game_id and not is_call else _("See the ruling")
    if table and is_call and case.ruling != Ruling.VOID:
        detail = table.game.labelled(detail)
    return Item(notice, headline, detail, button, case.players_url)


def _lapsed(case: Dispute, rivals: str) -> str:
    if case.kind == Dispute.Kind.CALL:
        return _("Your dispute in your game with %(rivals)s has lapsed") % {"rivals": rivals}
    return _("Your report has lapsed")


def _ruled(case: Dispute, rivals: str, table: Table | None) -> str:
    board = Scoreboard.prefetched(table.game) if table else None
    match case.ruling:
        case Ruling.UPHOLD if case.kind == Dispute.Kind.CALL:
            headline = _("A moderator upheld the disputed call in your game with %(rivals)s")
        case Ruling.UPHOLD:
            headline = _("A moderator upheld your report")
        case Ruling.OVERTURN:
            headline = _("A moderator overturned the disputed call in your game with %(rivals)s")
        case Ruling.VOID if board and not Result(board.seats).why_none:
            assert table  # of a stored match that had only this deal voided
            headline = _("A moderator voided deal %(number)d of your game with %(rivals)s")
            return headline % {"number": table.game.deal_number, "rivals": rivals}
        case Ruling.VOID if rivals:
            headline = _("A moderator voided your game with %(rivals)s")
        case Ruling.VOID:
            headline = _("A moderator voided your table")
        case Ruling.DISMISS:
            headline = _("A moderator dismissed your report")
        case Ruling.HIDE:
            headline = _("A moderator hid what you reported")
        case Ruling.RENAME:
            headline = _("A moderator took away the name that you reported")
        case _:
            headline = _("A moderator closed the circle that you reported")
    return headline % {"rivals": rivals}
