"""What can be done in a game, and how it is written down."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from .unlawful import Reason, Unlawful


@dataclass(frozen=True, slots=True)
class Spot:
    """Somewhere to place a card."""

    kind: Literal["own", "new", "table", "side"]
    number: int = 0  # of the table pile, or of the seat whose second pack it is

    def __str__(self) -> str:
        if self.kind == "own":
            return "own"
        return "table:new" if self.kind == "new" else f"{self.kind}:{self.number}"


OWN = Spot("own")
NEW_PILE = Spot("new")


@dataclass(frozen=True, slots=True)
class Lift:
    seat: int


@dataclass(frozen=True, slots=True)
class Place:
    seat: int
    on: Spot


@dataclass(frozen=True, slots=True)
class Call:
    seat: int


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int


@dataclass(frozen=True, slots=True)
class Restore:
    call: int


Action = Lift | Place | Call | Leave | Restore


def read_spot(written: object) -> Spot:
    text = _tidy(written)
    for spot in (OWN, NEW_PILE):
        if text == str(spot):
            return spot
    if found := re.fullmatch(r"(table|side):([0-9]{1,4})", text):
        return Spot("table" if found[1] == "table" else "side", int(found[2]))
    raise Unlawful(Reason.UNKNOWN_SPOT, value=written)


def read_action(written: object) -> Action:
    if not isinstance(written, Mapping):
        raise Unlawful(Reason.NOT_AN_OBJECT, value=written)
    match _tidy(written.get("do")):
        case "lift":
            return Lift(_integer(written, "seat"))
        case "place":
            return Place(_integer(written, "seat"), read_spot(written.get("on")))
        case "call":
            return Call(_integer(written, "seat"))
        case "leave":
            return Leave(_integer(written, "seat"))
        case "restore":
            return Restore(_integer(written, "call"))
    raise Unlawful(Reason.UNKNOWN_ACTION, value=written.get("do"))


def write_action(action: Action) -> dict[str, str | int]:
    match action:
        case Place(seat, on):
            return {"do": "place", "seat": seat, "on": str(on)}
        case Restore(call):
            return {"do": "restore", "call": call}
        case _:
            return {"do": type(action).__name__.lower(), "seat": action.seat}


def _tidy(value: object) -> str:
    return "".join(value.split()).lower() if isinstance(value, str) else ""


def _integer(written: Mapping[str, object], key: str) -> int:
    value = written.get(key)
    if type(value) is not int:  # isinstance would let true and false through
        raise Unlawful(Reason.NOT_AN_INTEGER, key=key, value=value)
    return value
