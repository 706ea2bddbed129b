"""The game record: a deal and its actions, as JSON."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from .actions import read_action
from .cards import CARDS, DECK_SIZES, Card, Pile, full_deck, max_seats, write_cards
from .game import apply
from .position import Position, deal
from .unlawful import Unlawful

FORMAT = "zouave-record"
RULES_VERSION = 1
MAX_BYTES = 5_000_000


class Flaw(StrEnum):
    """What is wrong with a record. A comment names the facts that go with a flaw."""

    UNREADABLE = auto()  # error
    TOO_LARGE = auto()
    NOT_JSON = auto()  # error
    TOO_DEEP = auto()
    UNKNOWN_FORMAT = auto()  # format
    UNKNOWN_RULES = auto()  # known, value
    NOT_A_LIST = auto()  # key, value
    DECK_SIZE = auto()  # size
    NOT_A_CARD = auto()  # value
    NOT_A_PACK = auto()  # size, missing, extra
    PLAYER_COUNT = auto()  # size, most, count
    NOT_NAMES = auto()
    BROKEN_COMMITMENT = auto()


class BadRecord(Exception):
    def __init__(self, code: Flaw, **facts: object) -> None:
        super().__init__(code)
        self.code, self.facts = code, facts


class BadAction(Exception):
    """One action of an otherwise sound record cannot be made."""

    def __init__(self, number: int, why: Unlawful) -> None:
        super().__init__(number, why)
        self.number, self.why = number, why


@dataclass(frozen=True)
class Record:
    players: Sequence[str]
    deck: Pile
    actions: Sequence[Any]  # as written: a malformed one is refused when its time comes
    salt: str | None = None
    commitment: str | None = None
    void: bool = False
    abandoned: bool = False  # which is why it is void

    def positions(self) -> Iterator[Position]:
        """The deal, then the position after each action. May raise `BadAction`."""
        position = deal(self.deck, len(self.players))
        yield position
        for number, written in enumerate(self.actions):
            try:
                position = apply(position, read_action(written))
            except Unlawful as why:
                raise BadAction(number, why) from why
            yield position

    def as_json(self) -> dict[str, object]:
        extras = {key: getattr(self, key) for key in ("salt", "commitment", "void", "abandoned")}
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
        raise BadRecord(Flaw.NOT_JSON, error=error) from error
    except RecursionError as error:
        raise BadRecord(Flaw.TOO_DEEP) from error
    if not isinstance(written, dict) or _text(written, "format") != FORMAT:
        raise BadRecord(Flaw.UNKNOWN_FORMAT, format=FORMAT)
    version = written.get("rules")
    if type(version) is not int or version != RULES_VERSION:
        raise BadRecord(Flaw.UNKNOWN_RULES, known=RULES_VERSION, value=version)
    deck = _read_deck(_list(written, "deck"))
    salt = written.get("salt")
    record = Record(
        players=_read_players(_list(written, "players"), len(deck)),
        deck=deck,
        actions=_list(written, "actions"),
        salt=salt.strip() if isinstance(salt, str) else None,
        commitment=_text(written, "commitment"),
        void=written.get("void") is True,
        abandoned=written.get("abandoned") is True,
    )
    if record.salt and record.commitment and commit_to(deck, record.salt) != record.commitment:
        raise BadRecord(Flaw.BROKEN_COMMITMENT)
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
        raise BadRecord(Flaw.NOT_A_LIST, key=key, value=value)
    return value


def _read_deck(written: list[Any]) -> Pile:
    if len(written) not in DECK_SIZES:
        raise BadRecord(Flaw.DECK_SIZE, size=len(written))
    deck = tuple(_read_card(card) for card in written)
    whole = full_deck(len(deck))
    if surplus := Counter(deck) - Counter(whole):
        missing = tuple(card for card in whole if card not in deck)
        raise BadRecord(
            Flaw.NOT_A_PACK,
            size=len(deck),
            missing=write_cards(missing),
            extra=write_cards(tuple(surplus)),
        )
    return deck


def _read_card(written: object) -> Card:
    if isinstance(written, str) and (card := CARDS.get("".join(written.split()).upper())):
        return card
    raise BadRecord(Flaw.NOT_A_CARD, value=written)


def _read_players(players: list[Any], deck_size: int) -> list[str]:
    most = max_seats(deck_size)
    if not 2 <= len(players) <= most:
        raise BadRecord(Flaw.PLAYER_COUNT, size=deck_size, most=most, count=len(players))
    if not all(isinstance(name, str) for name in players):
        raise BadRecord(Flaw.NOT_NAMES)
    return [name.strip() for name in players]
