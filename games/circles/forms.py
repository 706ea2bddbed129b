"""The forms that make a circle and set it up."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.lobby.forms import deals_field
from games.models import Circle, Game, Pace
from games.pages import LineField


class CircleForm(forms.ModelForm[Circle]):
    name = LineField(label=_("Name"), max_length=40)
    deal_count = deals_field()

    def clean(self) -> dict[str, Any]:
        # What a request does not say stays as it is, so a new circle then deals nothing by itself.
        return {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}


class NewCircleForm(CircleForm):
    """A name. The page also sends the usual schedule and deals, which the setup can change."""

    class Meta:
        model = Circle
        fields = ["name", "every", "deal_count"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, usual in ("every", Circle.Every.WHEN_OVER), ("deal_count", Game.DealCount.THREE):
            self.initial[name] = usual
            self.fields[name].required = False
            self.fields[name].widget = forms.HiddenInput()


class SetupForm(CircleForm):
    every = forms.TypedChoiceField(
        label=_("Deal a round"),
        choices=Circle.Every.choices,
        coerce=int,
        widget=forms.RadioSelect,
        help_text=_("You can also deal by hand at any time."),
    )
    season_rounds = forms.IntegerField(
        label=_("Rounds in a season"),
        min_value=1,
        max_value=12,
        required=False,
        help_text=_("A season that has begun keeps its length."),
    )
    pace = forms.ChoiceField(
        label=_("Time for a turn"), choices=[(p.value, p.label) for p in Pace.slow()]
    )
    snap = forms.TypedChoiceField(
        label=_("Time for each card"),
        choices=[(Game.Snap.OFF, _("No limit")), *Game.Snap.choices[1:]],
        coerce=int,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Circle
        fields = [
            "name",
            "every",
            "season_rounds",
            "deal_count",
            "pace",
            "glance",
            "deck_size",
            "snap",
        ]
        labels = {
            "glance": _("One look at each turn"),
            "deck_size": _("Cards"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["name"] = self.instance.name_shown

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if self.instance.stock_name and "name" not in self.changed_data:
            chosen.pop("name", None)  # leaving a stock name in its box is not choosing it
        if chosen.get("glance") and not chosen.get("snap"):
            chosen["snap"] = Game.Snap.FIVE
        return chosen
