from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Circle, Game, Pace

from .text import LineField


class CircleForm(forms.ModelForm[Circle]):
    name = LineField(label=_("Name"), max_length=40, help_text=_("For your family or your club."))

    class Meta:
        model = Circle
        fields = ["name"]


class SetupForm(CircleForm):
    pace = forms.ChoiceField(
        label=_("Time for a turn"), choices=[(p.value, p.label) for p in Pace if p != Pace.LIVE]
    )

    class Meta:
        model = Circle
        fields = ["name", "every", "pace", "glance", "deck_size", "snap"]
        labels = {
            "every": _("Deal a round"),
            "glance": _("One look at each turn"),
            "deck_size": _("Cards"),
            "snap": _("Time for each card"),
        }
        help_texts = {
            "every": _("The first scheduled round comes that long after you choose it."),
            "snap": _("With one look at each turn, Off means 5 seconds."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["name"] = self.instance.name_shown

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if self.instance.stock_name and "name" not in self.changed_data:
            chosen.pop("name", None)  # leaving a stock name in its box is not choosing it
        if chosen.get("glance") and not chosen.get("snap"):
            chosen["snap"] = Game.Snap.FIVE
        return chosen
