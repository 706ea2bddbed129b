from typing import Any

from django import forms

from zouave_site.accounts import typed


class TextField(forms.CharField):
    """Typed text. A line end is one character, as it was in the box that counted them."""

    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        lines = (super().to_python(value) or "").splitlines()
        return "\n".join(map(typed.line, lines)).strip()


class LineField(forms.CharField):
    """A short line, such as a title or a message."""

    def to_python(self, value: Any) -> str:
        return typed.line(super().to_python(value) or "")
