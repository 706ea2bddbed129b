from typing import Any

from django import forms
from django.utils.translation import ngettext, pgettext_lazy

from games.models import Dispute
from games.models.disputes import MAX_STATEMENT_LENGTH

from .text import TextField


class StatementForm(forms.Form):
    statement = TextField(
        label=pgettext_lazy("what a player tells the moderators", "Statement"),
        max_length=MAX_STATEMENT_LENGTH,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["statement"].help_text = ngettext(
            "What happened, in %(count)d character at most.",
            "What happened, in %(count)d characters at most.",
            MAX_STATEMENT_LENGTH,
        ) % {"count": MAX_STATEMENT_LENGTH}


class DisputeForm(StatementForm):
    ground = forms.ChoiceField(
        label=pgettext_lazy("why a call is disputed", "Ground"),
        choices=Dispute.Ground.choices,
        widget=forms.RadioSelect,
    )
    field_order = ["ground", "statement"]
