from functools import partial
from typing import Any

from django import forms
from django.utils.crypto import get_random_string

from games.lobby.lengths import expected_length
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
        min_value=2, max_value=MAX_SEATS, initial=2, help_text="Counting yours."
    )
    bots = forms.IntegerField(
        min_value=0,
        max_value=MAX_SEATS - 1,
        initial=0,
        required=False,
        help_text="In those seats.",
    )
    strength = forms.ChoiceField(
        label="Bots are",
        choices=[
            (Strength.RECRUIT, "Recruits: slip often, miss much"),
            (Strength.CORPORAL, "Corporals: a fair match"),
            (Strength.VETERAN, "Veterans: bluff, and miss little"),
        ],
        initial=Strength.CORPORAL,
        required=False,
    )
    pace = forms.ChoiceField(
        label="Time for a turn",
        choices=Pace.choices,
        initial=Pace.THREE_DAYS,
        required=False,
        widget=forms.RadioSelect,
        help_text="A game against bots alone has no deadline.",
    )
    pack = forms.TypedChoiceField(
        choices=Game.DeckSize.choices,
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
    )
    snap = forms.TypedChoiceField(
        choices=Game.Snap.choices,
        coerce=int,
        initial=Game.Snap.OFF,
        required=False,
        widget=forms.RadioSelect,
        help_text="The time for each card, once you have lifted. At a glance, Off means 5 seconds.",
    )
    glance = forms.BooleanField(
        label="Play at a glance",
        required=False,
        initial=True,
        help_text="Come when you like, and then it is quick: one look at each turn, and seconds "
        "for each card. Untick it to play at leisure.",
    )
    listed = forms.BooleanField(
        label="List this table",
        required=False,
        help_text="Anyone can then join or watch. With people only it is rated, and allows no "
        "extra time.",
    )

    # The same on a form that is sent twice.
    token = forms.CharField(
        required=False, widget=forms.HiddenInput, initial=partial(get_random_string, 16)
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats, pace = self._tentative("seats"), Pace(self._tentative("pace"))
        pack = self.fields["pack"]
        assert isinstance(pack, forms.ChoiceField)
        # The page asks for these again as the seats and the pace change.
        sizes = [
            (size, f"{label}: {expected_length(size, seats, pace)}")
            for size, label in Game.DeckSize.choices
        ]
        usual = f"The usual for such a table, which is {usual_deck_size(seats, pace)} cards"
        pack.choices = [("", usual), *sizes]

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
        """A field's value so far, or its default while that is no good."""
        field = self.fields[name]
        try:
            return field.clean(self[name].value()) or field.initial
        except forms.ValidationError:
            return field.initial

    def clean(self) -> None:
        seats, pack = self.cleaned_data.get("seats"), self.cleaned_data.get("pack")
        if seats and (self.cleaned_data.get("bots") or 0) >= seats:
            self.add_error("bots", f"One seat is yours, which leaves {seats - 1} for bots.")
        if seats and pack and seats > max_seats(pack):
            self.add_error(
                "pack",
                f"Each player must be dealt {MIN_CARDS_DEALT} cards, so a pack of {pack} "
                f"serves {max_seats(pack)} seats at most. Choose a larger pack.",
            )


class ActionForm(forms.Form):
    do = forms.CharField(required=False, empty_value="place")  # a pile's button sends only `on`
    on = forms.CharField(required=False)
    version = forms.IntegerField(min_value=0)
