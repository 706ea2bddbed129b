from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms

from games.moderation import sanctions
from games.moderation.advice import Option
from games.web.forms.text import TextField
from zouave_site.accounts.models import User

MAX_REASON_LENGTH = 500
SANCTIONS = {
    "suspend": sanctions.suspend,
    "lift": sanctions.reinstate,
    "rename": sanctions.take_name_away,
}


class RulingForm(forms.Form):
    ruling = forms.ChoiceField()
    reason = TextField(max_length=MAX_REASON_LENGTH)

    def __init__(self, data: Any, options: Sequence[Option], typed: Mapping[str, Any]) -> None:
        usual = next(option for option in options if option.usual)
        stock = {"ruling": usual.ruling, "reason": usual.stock_reason}
        super().__init__(data, initial={name: typed.get(name, stock[name]) for name in stock})
        choices = [(option.ruling.value, option.ruling.label) for option in options]
        self.fields["ruling"] = forms.ChoiceField(choices=choices)


class ReasonForm(forms.Form):
    why = TextField(label="Why, as the player will read it", max_length=MAX_REASON_LENGTH, rows=2)


class SanctionForm(ReasonForm):
    use_required_attribute = False  # on a case's page, a ruling need not come with a sanction
    field_order = ["sanction", "why"]

    sanction = forms.ChoiceField()

    def __init__(self, data: Any, players: Sequence[User]) -> None:
        super().__init__(data)
        # The choice names what to do as well as to whom, so sending it twice undoes nothing.
        self.choices = {
            f"{what}:{player.pk}": (carry_out, player)
            for player in players
            for what, carry_out in SANCTIONS.items()
        }
        self.offered = [offer for player in players for offer in _offers(player)]
        self.fields["sanction"] = forms.ChoiceField(
            choices=[("", "No sanction"), *self.offered], initial="", widget=forms.RadioSelect
        )

    @property
    def player(self) -> User:
        return self.choices[self.cleaned_data["sanction"]][1]

    def carry_out(self, moderator: User) -> None:
        sanction, player = self.choices[self.cleaned_data["sanction"]]
        sanction(player, moderator, self.cleaned_data["why"])


def _offers(player: User) -> Iterator[tuple[str, str]]:
    if player.deleted:
        return
    if player.is_active:
        yield f"suspend:{player.pk}", f"Suspend {player}"
    else:
        yield f"lift:{player.pk}", f"Lift the suspension of {player}"
    if not player.must_choose_a_name:
        yield f"rename:{player.pk}", f"Force a new name on {player}"
