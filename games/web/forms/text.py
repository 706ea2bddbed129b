from typing import Any

from django import forms

from zouave_site.accounts import typed


class TextField(forms.CharField):
    """Several lines. A line end counts as one character, as it does for a browser's `maxlength`."""

    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        lines = (super().to_python(value) or "").splitlines()
        return "\n".join(map(typed.line, lines)).strip()


class LineField(forms.CharField):
    """A short line, such as a title or a message."""

    def to_python(self, value: Any) -> str:
        return typed.line(super().to_python(value) or "")
