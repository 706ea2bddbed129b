"""The desk's forms, for a ruling and for a sanction."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms

from games.models import Dispute
from games.moderation import advice, rulings, sanctions
from games.pages import TextField
from games.play.table import Table
from games.words import Refused
from zouave_site.accounts.models import User
from zouave_site.accounts.names import isolated

MAX_REASON_LENGTH = 500
TOO_LONG = "A reason can have %(limit_value)d characters, and yours has %(show_value)d."
NO_SANCTION = "You chose no sanction, so nothing was done."
CHOOSE_A_RULING = "Choose one of the rulings."


class RulingForm(forms.Form):
    ruling = forms.ChoiceField(
        choices=Dispute.Ruling,
        error_messages={"required": CHOOSE_A_RULING, "invalid_choice": CHOOSE_A_RULING},
    )
    reason = TextField(
        max_length=MAX_REASON_LENGTH,
        error_messages={"required": "A ruling needs a reason.", "max_length": TOO_LONG},
    )

    def carry_out(self, case: Dispute, moderator: User) -> None:
        """Refuses if its effect has changed since the page was drawn. Lock the case first."""
        case.refresh_from_db()
        ruling, table = self.cleaned_data["ruling"], Table(case.game) if case.game else None
        effect = advice.effects(table, case, moderator).get(ruling)
        if effect and self.data.get(f"effect-{ruling}", effect) != effect:
            raise Refused(
                "What that ruling would do has changed since you opened the case. "
                "Read it again before you rule."
            )
        rulings.rule(case, moderator, ruling, self.cleaned_data["reason"])


class ReasonForm(forms.Form):
    why = TextField(
        label="Why. Whoever is suspended or loses their name reads this",
        max_length=MAX_REASON_LENGTH,
        rows=2,
        error_messages={"required": "A sanction needs a reason.", "max_length": TOO_LONG},
    )


class SanctionForm(ReasonForm):
    """A choice of a sanction and its player. It also posts the name that its page showed, so that a
    stale page cannot take away a name that the moderator never saw."""

    use_required_attribute = False  # on a case's page, a ruling need not come with a sanction
    field_order = ["sanction", "why"]

    sanction = forms.ChoiceField()
    outcome: str  # what to tell the moderator, once it is carried out

    def __init__(
        self,
        data: Any,
        players: Sequence[User],
        draft: Mapping[str, str],
        reported: User | None = None,
    ) -> None:
        """Offers no new name for the `reported` player. The ruling deals with their name."""
        super().__init__(data, initial={name: draft.get(name, "") for name in self.base_fields})
        self.choices = {
            f"{what}:{player.pk}": (what, player)
            for player in players
            for what in ("suspend", "lift", "rename")
        }
        self.offered = [offer for one in players for offer in _offers(one, one != reported)]
        # A sanction that is no longer offered still validates, so that its refusal can say why.
        field = self.fields["sanction"] = forms.ChoiceField(
            choices=[(choice, choice) for choice in self.choices],
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": "Choose one of the sanctions."},
        )
        field.widget.choices = [("", "No sanction"), *self.offered]
        for player in players:
            self.fields[f"name-{player.pk}"] = forms.CharField(
                initial=player.username, required=False, widget=forms.HiddenInput
            )

    @property
    def player(self) -> User:
        return self.choices[self.cleaned_data["sanction"]][1]

    def carry_out(self, moderator: User) -> None:
        what, player = self.choices[self.cleaned_data["sanction"]]
        name = self.cleaned_data[f"name-{player.pk}"] or player.username
        self.outcome = give_sanction(what, player, moderator, self.cleaned_data["why"], name)


def give_sanction(what: str, player: User, moderator: User, why: str, name: str = "") -> str:
    """Suspend a player, lift their suspension, or take this name away. Says what was done."""
    if what == "suspend":
        sanctions.suspend(player, moderator, why)
        return f"{player} is suspended."
    if what == "lift":
        sanctions.reinstate(player, moderator, why)
        return f"The suspension is lifted, and {player} can sign in again."
    sanctions.take_name_away(player, moderator, why, name)
    return f"The name “{isolated(name)}” is forbidden. Its player is now {player}."


def _offers(player: User, may_rename: bool) -> Iterator[tuple[str, str]]:
    if player.deleted:
        return
    if player.is_active:
        yield f"suspend:{player.pk}", f"Suspend {player}"
    else:
        yield f"lift:{player.pk}", f"Lift the suspension of {player}"
    if may_rename and not player.must_choose_a_name:
        yield f"rename:{player.pk}", f"Force a new name on {player}"
