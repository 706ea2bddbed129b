"""What can be done in a game, and how it is written down."""

import re
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal


class Refused(Exception):
    """The action cannot be made. A mistake is lawful play, and is never refused."""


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
    raise Refused(
        f'"on" must be own, table:new, table:K or side:S, not {reprlib.repr(written)}.',
    )


def read_action(written: object) -> Action:
    if not isinstance(written, Mapping):
        raise Refused(f"An action must be an object, not {reprlib.repr(written)}.")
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
    unknown = reprlib.repr(written.get("do"))
    raise Refused(f'"do" must be lift, place, call, leave or restore, not {unknown}.')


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
        raise Refused(f'"{key}" must be an integer, not {reprlib.repr(value)}.')
    return value
