"""The form that opens a table. Each field has one value, whichever preset is picked. A preset
settles some fields, which the page then hides, and they keep their values in case another is
picked."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from django import forms
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Game, Pace, Strength, game
from games.rules.cards import MIN_CARDS_DEALT, max_seats

from .setup import describe_length, describe_plan

MAX_SEATS_FOR_SHORT_DECK = 4
MAX_SEATS = max_seats(Game.DeckSize.FULL)
UNDER_MORE = {"clock", "deals", "pace", "glance", "snap", "pack", "listed", "bots", "strength"}


@dataclass(frozen=True)
class Preset:
    title: StrOrPromise
    blurb: StrOrPromise  # true whatever else is chosen
    seats: int = 2  # what the page offers first
    settles: dict[str, object] = field(default_factory=dict)  # fields that it does not ask about
    only_bots: bool = False  # in every seat but the host's

    def usual_deck_size(self, seats: int) -> int:
        # A slow game with the whole pack would last for months, and bots are for a quick one.
        is_short = self.only_bots or "pace" not in self.settles
        if is_short and seats <= MAX_SEATS_FOR_SHORT_DECK:
            return Game.DeckSize.TO_SEVEN
        return Game.DeckSize.FULL


PRESETS = {
    "days": Preset(_("Over days"), _("Play when it suits you.")),
    "now": Preset(
        _("Together now"),
        _("In one room, a phone each."),
        settles={"pace": Pace.NONE, "glance": False, "deals": 1, "seats": None},
    ),
    "bots": Preset(
        _("Against bots"),
        _("Nobody to wait for."),
        seats=3,
        settles={"pace": Pace.LIVE, "glance": False, "deals": 1, "listed": False, "bots": 0},
        only_bots=True,
    ),
}
# What "now" becomes with 30 seconds a turn, as it must where anyone can join.
NOW_WITH_A_CLOCK = replace(PRESETS["now"], settles={"pace": Pace.LIVE, "glance": False, "deals": 1})


def deals_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Deals"),
        choices=Game.DealCount.choices,
        coerce=int,
        initial=Game.DealCount.ONE,
        required=False,
        widget=forms.RadioSelect,
        help_text=_("Most points over the three deals wins."),
    )


class NewTableForm(forms.Form):
    kind = forms.ChoiceField(
        choices=[(key, preset.title) for key, preset in PRESETS.items()], required=False
    )
    seats = forms.IntegerField(label=_("Seats"), min_value=2, max_value=MAX_SEATS)
    deals = deals_field()
    pace = forms.ChoiceField(
        label=_("Time for a turn"),
        choices=[(pace.value, pace.label) for pace in Pace.slow()],
        initial=Pace.THREE_DAYS,
        required=False,
        widget=forms.RadioSelect,
    )
    clock = forms.BooleanField(
        label=_("30 seconds a turn"),
        required=False,
        help_text=_(
            "For players who are not in one room. A table that anyone can join always has it."
        ),
    )
    glance = forms.BooleanField(
        label=_("One look at each turn"),
        required=False,
        initial=True,
        help_text=_("Untick it to study each turn in peace."),
    )
    snap = forms.TypedChoiceField(
        label=_("Time for each card"),
        choices=[Game.Snap.choices[n] for n in (1, 0, 2, 3)],  # with one look, Off is 5 seconds
        coerce=int,
        initial=Game.Snap.OFF,
        required=False,
        widget=forms.RadioSelect,
    )
    pack = forms.TypedChoiceField(
        label=_("Pack"),
        choices=[("", _("To suit the table")), *reversed(Game.DeckSize.choices)],
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
    )
    listed = forms.BooleanField(
        label=_("Anyone can join"),
        required=False,
        help_text=_("Anyone can watch, too. The game is rated, unless it has bots or extra time."),
    )
    bots = forms.IntegerField(
        label=_("Bots"),
        min_value=0,
        max_value=MAX_SEATS - 1,
        initial=0,
        required=False,
        help_text=_("They take some of the seats. With bots alone there is no deadline."),
    )
    strength = forms.ChoiceField(
        label=_("The bots' skill"),
        choices=[
            (Strength.RECRUIT, _("Recruits: slip often, miss much")),
            (Strength.CORPORAL, _("Corporals: a fair match")),
            (Strength.VETERAN, _("Veterans: miss little")),
        ],
        initial=Strength.CORPORAL,
        required=False,
        widget=forms.RadioSelect,
    )

    # Identifies a form that is sent twice, so that it opens only one table.
    token = forms.CharField(
        required=False, widget=forms.HiddenInput, initial=partial(get_random_string, 16)
    )

    presets = PRESETS
    max_seats_for_three_deals = game.MAX_SEATS

    def __init__(
        self, data: dict[str, Any] | None = None, *, initial: dict[str, Any] | None = None
    ) -> None:
        self.pace_named = (data or {}).get("pace")
        super().__init__(
            None if data is None else _with_kind(data), initial=_with_kind(initial or {})
        )
        self.initial.setdefault("seats", self.preset.seats)
        if not self.is_bound and not self._why_not_a_match():
            # What the page offers. A request that names no number gets one deal.
            self.fields["deals"].initial = Game.DealCount.THREE
        if faulty := [name for name in self.fields if name in self.errors]:
            self.fields[faulty[0]].widget.attrs["autofocus"] = True  # it may be far down the page

    @property
    def preset(self) -> Preset:
        has_clock = self["clock"].value() or self["listed"].value()
        return NOW_WITH_A_CLOCK if self.picked is PRESETS["now"] and has_clock else self.picked

    @property
    def picked(self) -> Preset:
        return PRESETS.get(self["kind"].value(), PRESETS["days"])

    @property
    def shows_more(self) -> bool:
        """Whether More is unfolded: it may hold what went wrong, or a choice that a link made."""
        return bool(self.errors.keys() - {"seats"} or self.initial.keys() & UNDER_MORE)

    @property
    def bot_count(self) -> int:
        count: int = self._chosen("seats") - 1 if self.preset.only_bots else self._chosen("bots")
        return count

    def new_game(self) -> Game:
        """The game as the choices stand, which lacks only its host."""
        seats, glance = self._chosen("seats"), self._chosen("glance")
        return Game(
            seat_count=seats,
            deal_count=self._chosen("deals"),
            deck_size=self._chosen("pack") or self.preset.usual_deck_size(seats),
            pace=self._chosen("pace"),
            glance=glance,
            snap=self._chosen("snap") or (Game.Snap.FIVE if glance else Game.Snap.OFF),
            listed=self._chosen("listed"),
        )

    def forecast(self) -> str:
        """What the choices would make, or why they would make nothing."""
        for name in self.fields:
            if errors := self[name].errors:
                return str(errors[0])
        return describe_plan(self.new_game(), self.bot_count)

    def packs(self) -> list[tuple[forms.boundfield.BoundWidget, str]]:
        """Each choice of pack, with what it means for this table."""
        seats = self._chosen("seats")
        pace = Pace(self._chosen("pace")) if self.bot_count < seats - 1 else None

        def describe(size: int) -> str:
            if "seats" in self.preset.settles:
                return _("for up to %(seats)d players") % {"seats": max_seats(size)}
            return describe_length(size, seats, pace)

        return [(r, describe(size) if (size := r.data["value"]) else "") for r in self["pack"]]

    def clean(self) -> None:
        is_match = self.cleaned_data.get("deals") == Game.DealCount.THREE
        for name, value in self.preset.settles.items():
            self.errors.pop(name, None)  # nobody could mend a field that is hidden
            self.cleaned_data[name] = value
        seats, pack = self.cleaned_data.get("seats"), self.cleaned_data.get("pack")
        if "seats" in self.preset.settles:
            seats = self._chosen("seats")
        if self.pace_named == Pace.NONE and self.cleaned_data.get("listed"):
            self.add_error("listed", _("A table that anyone can join needs a clock."))
        if seats and (self.cleaned_data.get("bots") or 0) >= seats:
            error = _("One seat is yours, which leaves %(count)d for bots.")
            self.add_error("bots", error % {"count": seats - 1})
        if is_match and self.pace_named in (Pace.LIVE, Pace.NONE):
            self.add_error("deals", _("Three deals at once are played over days. Choose one deal."))
        elif is_match and "deals" not in self.preset.settles and self._why_not_a_match():
            self.add_error("deals", self._why_not_a_match())
        if seats and pack and seats > max_seats(pack):
            error = _(
                "Each player must be dealt %(dealt)d cards, so a pack of %(cards)d "
                "serves %(seats)d seats at most. Choose a larger pack."
            )
            blanks = {"dealt": MIN_CARDS_DEALT, "cards": pack, "seats": max_seats(pack)}
            self.add_error("pack", error % blanks)

    def _why_not_a_match(self) -> str:
        if self._chosen("seats") > game.MAX_SEATS:
            why = _("Three deals at once are for %(seats)d seats at most. Choose one deal.")
            return why % {"seats": game.MAX_SEATS}
        return ""

    def _chosen(self, name: str) -> Any:
        """A field's value, unless the preset settles it. If it is blank or wrong, its default. This
        needs no valid form, since the page describes the table as it is being chosen."""
        if name == "seats" and name in self.preset.settles:  # as many as the pack can serve
            return max_seats(self._chosen("pack") or Game.DeckSize.FULL)
        if name in self.preset.settles:
            return self.preset.settles[name]
        field = self.fields[name]
        default = self.preset.seats if name == "seats" else field.initial
        try:
            value = field.clean(self[name].value())
        except forms.ValidationError:
            return default
        return default if value in field.empty_values else value


def _with_kind(values: dict[str, Any]) -> dict[str, Any]:
    """The values with their `kind` filled in. A live pace, which the page lacks, means "now"."""
    kind = values.get("kind") or "days"
    if (pace := values.get("pace")) in (Pace.LIVE, Pace.NONE):
        clock = {"clock": True} if pace == Pace.LIVE else {}
        return values | {
            "kind": "now" if kind == "days" else kind,
            "pace": Pace.THREE_DAYS,
            **clock,
        }
    return values | {"kind": kind}
