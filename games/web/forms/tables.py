from functools import partial
from typing import Any

from django import forms
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from games.lobby.lengths import describe_pack
from games.models import Game, Pace, Strength
from games.rules.cards import MIN_CARDS_DEALT, max_seats
from zouave_site.accounts.models import User

MAX_SEATS = max_seats(Game.DeckSize.FULL)
MAX_SEATS_FOR_SHORT_DECK = 4


def usual_deck_size(seats: int, pace: str) -> int:
    """A slow game with the whole pack would last for months."""
    short = pace != Pace.LIVE and seats <= MAX_SEATS_FOR_SHORT_DECK
    return Game.DeckSize.TO_SEVEN if short else Game.DeckSize.FULL


class NewTableForm(forms.Form):
    seats = forms.IntegerField(
        label=_("Seats"),
        min_value=2,
        max_value=MAX_SEATS,
        initial=2,
        help_text=_("Counting yours."),
    )
    bots = forms.IntegerField(
        label=_("Bots"),
        min_value=0,
        max_value=MAX_SEATS - 1,
        initial=0,
        required=False,
        help_text=_("In those seats."),
    )
    strength = forms.ChoiceField(
        label=_("Bots are"),
        choices=[
            (Strength.RECRUIT, _("Recruits: slip often, miss much")),
            (Strength.CORPORAL, _("Corporals: a fair match")),
            (Strength.VETERAN, _("Veterans: bluff, and miss little")),
        ],
        initial=Strength.CORPORAL,
        required=False,
    )
    pace = forms.ChoiceField(
        label=_("Time for a turn"),
        choices=Pace.choices,
        initial=Pace.THREE_DAYS,
        required=False,
        widget=forms.RadioSelect,
        help_text=_("A game against bots alone has no deadline."),
    )
    pack = forms.TypedChoiceField(
        label=_("Pack"),
        choices=Game.DeckSize.choices,
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
    )
    snap = forms.TypedChoiceField(
        label=_("Snap"),
        choices=Game.Snap.choices,
        coerce=int,
        initial=Game.Snap.OFF,
        required=False,
        widget=forms.RadioSelect,
        help_text=_(
            "The time for each card, once you have lifted. At a glance, Off means 5 seconds."
        ),
    )
    glance = forms.BooleanField(
        label=_("Play at a glance"),
        required=False,
        initial=True,
        help_text=_(
            "Come when you like, and then it is quick: one look at each turn, and seconds "
            "for each card. Untick it to play at leisure."
        ),
    )
    listed = forms.BooleanField(
        label=_("List this table"),
        required=False,
        help_text=_(
            "Anyone can then join or watch. With people only it is rated, and allows no extra time."
        ),
    )

    # Identifies a form that is sent twice, so that it opens only one table.
    token = forms.CharField(
        required=False, widget=forms.HiddenInput, initial=partial(get_random_string, 16)
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats, pace = self._tentative("seats"), Pace(self._tentative("pace"))
        pack = self.fields["pack"]
        assert isinstance(pack, forms.ChoiceField)
        # The page asks for these again as the seats and the pace change.
        sizes = [(size, describe_pack(size, seats, pace)) for size in Game.DeckSize.values]
        usual = _("The usual for such a table, which is %(cards)d cards")
        pack.choices = [("", usual % {"cards": usual_deck_size(seats, pace)}), *sizes]

    @property
    def has_error_in_details(self) -> bool:
        """Whether the page must unfold the fields that it usually hides."""
        return any(self.has_error(name) for name in ("pack", "snap", "strength"))

    def new_game(self, host: User) -> Game:
        chosen = self.cleaned_data
        pace = chosen["pace"] or Pace.THREE_DAYS
        glance = chosen["glance"] and pace != Pace.LIVE
        return Game(
            host=host,
            seat_count=chosen["seats"],
            deck_size=chosen["pack"] or usual_deck_size(chosen["seats"], pace),
            pace=pace,
            glance=glance,
            snap=chosen["snap"] or (Game.Snap.FIVE if glance else Game.Snap.OFF),
            listed=chosen["listed"],
        )

    def _tentative(self, name: str) -> Any:
        """A field's value before the form is validated, or its default if that value is invalid."""
        field = self.fields[name]
        try:
            return field.clean(self[name].value()) or field.initial
        except forms.ValidationError:
            return field.initial

    def clean(self) -> None:
        seats, pack = self.cleaned_data.get("seats"), self.cleaned_data.get("pack")
        if seats and (self.cleaned_data.get("bots") or 0) >= seats:
            error = _("One seat is yours, which leaves %(count)d for bots.")
            self.add_error("bots", error % {"count": seats - 1})
        if seats and pack and seats > max_seats(pack):
            error = _(
                "Each player must be dealt %(dealt)d cards, so a pack of %(cards)d "
                "serves %(seats)d seats at most. Choose a larger pack."
            )
            blanks = {"dealt": MIN_CARDS_DEALT, "cards": pack, "seats": max_seats(pack)}
            self.add_error("pack", error % blanks)


class ActionForm(forms.Form):
    do = forms.CharField(required=False, empty_value="place")  # a pile's button sends only `on`
    on = forms.CharField(required=False)
    version = forms.IntegerField(min_value=0)
