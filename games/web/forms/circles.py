from typing import Any

from django import forms

from games.models import Circle, Game, Pace

from .text import LineField


class CircleForm(forms.ModelForm[Circle]):
    name = LineField(max_length=40, help_text="For your family or your club.")

    class Meta:
        model = Circle
        fields = ["name"]


class SetupForm(CircleForm):
    pace = forms.ChoiceField(
        label="Time for a turn", choices=[(p.value, p.label) for p in Pace if p != Pace.LIVE]
    )

    class Meta:
        model = Circle
        fields = ["name", "every", "pace", "glance", "deck_size", "snap"]
        labels = {"every": "Deal a round", "glance": "Play at a glance", "deck_size": "Cards"}
        help_texts = {
            "every": "The first scheduled round comes that long after you choose it.",
            "snap": "The time for each card. At a glance, Off means 5 seconds.",
        }

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("glance") and not chosen.get("snap"):
            chosen["snap"] = Game.Snap.FIVE
        return chosen
