from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.models.talk import MAX_MESSAGE_LENGTH, Remark

from .text import LineField


class MessageForm(forms.Form):
    text = LineField(
        max_length=MAX_MESSAGE_LENGTH,
        error_messages={
            "required": _("Write a message first."),
            "max_length": ngettext_lazy(
                "A message can have %(limit_value)d character at most.",
                "A message can have %(limit_value)d characters at most.",
                "limit_value",
            ),
        },
    )
    remark = forms.TypedChoiceField(choices=Remark, coerce=Remark, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].required = not self.data.get("remark")
