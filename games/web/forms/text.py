from typing import Any

from django import forms

from zouave_site.accounts import names


class TextField(forms.CharField):
    """Typed text. A line end is one character, as it was in the box that counted them."""

    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class LineField(forms.CharField):
    """A short line, such as a title. It has no marks that could turn the words around it."""

    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")
