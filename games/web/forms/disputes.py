from django import forms

from games.models import Dispute
from games.models.disputes import MAX_STATEMENT_LENGTH

from .text import TextField


class StatementForm(forms.Form):
    statement = TextField(
        max_length=MAX_STATEMENT_LENGTH,
        help_text=f"What happened, in {MAX_STATEMENT_LENGTH} characters at most.",
    )


class DisputeForm(StatementForm):
    ground = forms.ChoiceField(choices=Dispute.Ground.choices, widget=forms.RadioSelect)
    field_order = ["ground", "statement"]
