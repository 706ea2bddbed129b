from django import forms

from games.models import Message

from .text import LineField


class MessageForm(forms.ModelForm[Message]):
    class Meta:
        model = Message
        fields = ["text"]
        field_classes = {"text": LineField}
        error_messages = {
            "text": {
                "required": "Write a message first.",
                "max_length": "A message can have %(limit_value)d characters at most.",
            }
        }
