"""What a case's page says that depends on the kind of case, and the records of its players."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.html import format_html

from games.models import Dispute
from games.play.results import Result
from games.play.table import Table
from zouave_site.accounts.models import User

Kind = Dispute.Kind

EARLIER_CASES = 5
HEADINGS: dict[str, str] = {
    Kind.CALL: "<bdi>{by}</bdi>: {ground}",
    Kind.MESSAGE: "<bdi>{by}</bdi> reports <bdi>{other}</bdi>'s message",
    Kind.STATEMENT: "<bdi>{by}</bdi> reports <bdi>{other}</bdi>'s statement",
    Kind.COLLUSION: "<bdi>{by}</bdi> reports collusion",
    Kind.PLAYER: "<bdi>{by}</bdi> reports <bdi>{other}</bdi>",
    Kind.CIRCLE: (
        "<bdi>{by}</bdi> reports the circle “<bdi>{circle}</bdi>”, organised by <bdi>{other}</bdi>"
    ),
}


@dataclass(frozen=True)
class CaseLabels:
    case: Dispute

    @property
    def heading(self) -> str:
        return format_html(
            HEADINGS[self.case.kind],
            by=self.case.raised_by,
            other=self.case.other_party,
            circle=self.case.circle,
            ground=self.case.get_ground_display().lower(),
        )

    @property
    def game_status(self) -> str:
        """How its game stands, in words that follow "the game"."""
        game = self.case.game
        assert game, "Only a case with a game shows this."
        if game.started_at is None:
            return "was called off" if game.ended_at else "is waiting for players"
        if not game.is_wholly_over:
            return "is being played"
        return f"is over. {Result(Table(game).all_seats).told(None)}"

    @property
    def talk(self) -> str:
        if self.case.kind == Kind.STATEMENT:
            return "The dispute's statements"
        return "Table talk" if self.case.game_id else "The circle's talk"

    @property
    def reason(self) -> str:
        """The label of the reason's field, which says who will read it."""
        if self.case.kind == Kind.CALL:
            return "The reason, which the players will see"
        label = "The reason, which the reporter will see"
        if self.case.game_id:
            return f"{label}. The table sees it only if you void the game"
        if self.case.reported_name:
            return f"{label}, and so will whoever loses a name by it"
        return label


def record_of(player: User, case: Dispute, moderator: User) -> dict[str, object]:
    """A player's other disputes, rulings against them, and sanctions."""
    others = Dispute.objects.for_moderator(moderator.pk).exclude(pk=case.pk)
    others = others.filter(Q(raised_by=player) | Q(other_party=player))
    # A report counts only once it has been ruled on.
    known = others.filter(Q(kind=Kind.CALL) | Q(state=Dispute.State.RULED)).order_by("-opened_at")
    return {
        "player": player,
        "cases": [(other, other.part_of(player)) for other in known[:EARLIER_CASES]],
        "sanctions": player.sanctions.select_related("moderator")[:EARLIER_CASES],
    }
