"""The game record: a deal and its actions, as JSON."""

import hashlib
import json
import reprlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .actions import Refused, read_action
from .cards import CARDS, DECK_SIZES, Card, Pile, full_deck, max_seats, write_cards
from .game import apply
from .position import Position, deal

FORMAT = "zouave-record"
RULES_VERSION = 1
MAX_BYTES = 5_000_000


class BadRecord(Exception):
    def __init__(self, why: str, action: int | None = None) -> None:
        super().__init__(why)
        self.action = action  # the refused one, if the record is otherwise sound


@dataclass(frozen=True)
class Record:
    players: Sequence[str]
    deck: Pile
    actions: Sequence[Any]  # as written: a malformed one is refused when its time comes
    salt: str | None = None
    commitment: str | None = None
    void: bool = False

    def positions(self) -> Iterator[Position]:
        """The deal, then the position after each action."""
        position = deal(self.deck, len(self.players))
        yield position
        for number, written in enumerate(self.actions):
            try:
                position = apply(position, read_action(written))
            except Refused as refusal:
                raise BadRecord(str(refusal), action=number) from refusal
            yield position

    def as_json(self) -> dict[str, object]:
        extras = {"salt": self.salt, "commitment": self.commitment, "void": self.void}
        return {
            "format": FORMAT,
            "rules": RULES_VERSION,
            "players": list(self.players),
            "deck": _written(self.deck),
            **{key: value for key, value in extras.items() if value},
            "actions": list(self.actions),
        }


def commit_to(deck: Pile, salt: str) -> str:
    """A digest that fixes the deal without giving it away."""
    return hashlib.sha256(f"{salt} {write_cards(deck)}".encode(errors="replace")).hexdigest()


def read_record(data: bytes) -> Record:
    try:
        written = json.loads(data)
    except ValueError as error:
        raise BadRecord(f"The file is not JSON: {error}.") from error
    except RecursionError as error:
        raise BadRecord("The file's JSON is nested too deeply.") from error
    if not isinstance(written, dict) or _text(written, "format") != FORMAT:
        raise BadRecord(f'The file is not a game record: it lacks "format": "{FORMAT}".')
    version = written.get("rules")
    if type(version) is not int or version != RULES_VERSION:
        raise BadRecord(
            f'"rules" must be the integer {RULES_VERSION}, not {reprlib.repr(version)}: '
            "no other rules version is known."
        )
    deck = _read_deck(_list(written, "deck"))
    salt = written.get("salt")
    record = Record(
        players=_read_players(_list(written, "players"), len(deck)),
        deck=deck,
        actions=_list(written, "actions"),
        salt=salt.strip() if isinstance(salt, str) else None,
        commitment=_text(written, "commitment"),
        void=written.get("void") is True,
    )
    if record.salt and record.commitment and commit_to(deck, record.salt) != record.commitment:
        raise BadRecord("The deck and salt do not match the commitment.")
    return record


def write_position(position: Position) -> dict[str, object]:
    """Every card of a position, the buried ones too."""
    layout = position.layout
    return {
        "table": [_written(pile) for pile in layout.table],
        "seats": [
            {"first": _written(p.first), "second": _written(p.second), "turned": p.turned}
            for p in layout.seats
        ],
        "turn": position.turn if position.order is None else None,
        "held": layout.held and str(layout.held),
        "out": list(position.out),
        "order": position.order and list(position.order),
        "calls": [
            {"by": c.by, "zouaved": c.zouaved, "mistake": c.finding and c.finding.mistake.value}
            for c in position.calls
        ],
    }


def _written(pile: Pile) -> list[str]:
    return [str(card) for card in pile]


def _text(written: Mapping[str, object], key: str) -> str | None:
    value = written.get(key)
    return value.strip().lower() if isinstance(value, str) else None


def _list(written: Mapping[str, object], key: str) -> list[Any]:
    value = written.get(key)
    if not isinstance(value, list):
        raise BadRecord(f'"{key}" must be a list, not {reprlib.repr(value)}.')
    return value


def _read_deck(written: list[Any]) -> Pile:
    if len(written) not in DECK_SIZES:
        raise BadRecord(f"The deck has {len(written)} cards; a pack has 52, 40 or 28.")
    deck = tuple(_read_card(card) for card in written)
    whole = full_deck(len(deck))
    if surplus := Counter(deck) - Counter(whole):
        missing = tuple(card for card in whole if card not in deck)
        raise BadRecord(
            f"The deck is not a pack of {len(deck)}: "
            f"it lacks {write_cards(missing)} and has an extra {write_cards(tuple(surplus))}."
        )
    return deck


def _read_card(written: object) -> Card:
    if isinstance(written, str) and (card := CARDS.get("".join(written.split()).upper())):
        return card
    raise BadRecord(f"{reprlib.repr(written)} is not a card. Write cards like AS, 7H or 10D.")


def _read_players(players: list[Any], deck_size: int) -> list[str]:
    most = max_seats(deck_size)
    if not 2 <= len(players) <= most:
        raise BadRecord(f"A pack of {deck_size} takes 2 to {most} players, not {len(players)}.")
    if not all(isinstance(name, str) for name in players):
        raise BadRecord('"players" must be a list of names.')
    return [name.strip() for name in players]
