"""A first game, against two bots that wait for the learner. Like any game, it is its deal and its
actions, but these travel in the page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import rules
from games.play import bots
from games.rules import Action, Call, Lift, Position, View
from games.rules.actions import read_action, write_action
from games.rules.cards import full_deck
from games.rules.events import Called
from games.rules.referee import Finding, Mistake, findings
from games.words import Refused, refusing

from . import signing
from .seats import LEARNER

DECK_SIZE = 28
SEATS = 3
# Careless with their own cards and sharp about others', so that one short game has calls both ways.
HABITS = bots.Habits(slips=0.22, bluffs=0.2, spots=0.85, imagines=0.03)


@dataclass(frozen=True)
class Practice:
    seed: str
    actions: tuple[Action, ...]
    positions: tuple[Position, ...]  # the deal, then one after each action

    @property
    def view(self) -> View:
        return rules.view_of(self.positions[-1])

    @property
    def is_bots_turn(self) -> bool:
        return self.view.turn not in (None, LEARNER)

    @property
    def is_paused(self) -> bool:
        """The bots wait while the learner looks over a turn, or reads what a call found."""
        view = self.view
        to_judge = LEARNER in view.callers and view.held is None
        to_read = any(isinstance(event, Called) for event in view.events)
        return self.is_bots_turn and (to_judge or to_read)

    @property
    def is_running(self) -> bool:
        return self.is_bots_turn and not self.is_paused

    @property
    def unnoticed(self) -> Finding | None:
        """A mistake that stood when the last turn was closed. It is too late to call, so it can
        be told. A misfit is left out, since the rules put that right for all to see."""
        for action, before in zip(self.actions[::-1], self.positions[-2::-1], strict=True):
            if isinstance(action, Lift | Call):
                found = findings(before.open) if isinstance(action, Lift) else []
                stood = all(finding.mistake != Mistake.MISFIT for finding in found)
                return found[0] if found and stood else None
        return None

    def after(self, action: Action) -> "Practice":
        with refusing():
            position = rules.apply(self.positions[-1], action)
        return Practice(self.seed, (*self.actions, action), (*self.positions, position))

    def after_a_bot(self) -> "Practice":
        if not self.is_bots_turn:
            raise Refused(_("It is not a bot's turn."))
        view = self.view
        dice = signing.dice(self.seed, view.version)
        if view.held is None:
            for seat in view.callers:
                if seat != LEARNER and bots.would_call(view, HABITS, dice):
                    return self.after(Call(seat))
        return self.after(bots.fallible_move(view, HABITS, dice))

    def caught_up(self, *, card_by_card: bool) -> "Practice":
        """Play on for the bots, unless the page will ask for each of their cards in turn. Nobody
        is made to watch them finish a game that the learner has gone out of."""
        game = self
        while game.is_bots_turn and game.view.seats[LEARNER].out:
            game = game.after_a_bot()
        while game.is_running and not card_by_card:
            game = game.after_a_bot()
        return game

    def signed(self) -> str:
        """The rules end every game at 2,000 actions, which bounds this to a few kilobytes."""
        return signing.sign("game", [self.seed, [write_action(action) for action in self.actions]])


def deal(seed: str) -> Practice:
    deck = signing.dice(seed).sample(full_deck(DECK_SIZE), DECK_SIZE)
    return Practice(seed, (), (rules.deal(tuple(deck), SEATS),))


def resume(signed: str) -> Practice:
    seed, written = signing.unsign("game", signed)
    actions = tuple(read_action(action) for action in written)
    return Practice(seed, actions, tuple(rules.positions(deal(seed).positions[0], actions)))
