from django import forms

from games.models import Dispute
from games.models.disputes import LONGEST_STATEMENT

from .text import TextField


class StatementForm(forms.Form):
    statement = TextField(
        max_length=LONGEST_STATEMENT,
        help_text=f"What happened, in {LONGEST_STATEMENT} characters at most.",
    )


class DisputeForm(StatementForm):
    ground = forms.ChoiceField(choices=Dispute.Ground.choices, widget=forms.RadioSelect)
    field_order = ["ground", "statement"]
