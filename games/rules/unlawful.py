"""Why the rules refuse an action."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """Why an action is refused. A comment names the facts that go with a reason."""

    # The action is badly written.
    NOT_AN_OBJECT = auto()  # value
    UNKNOWN_ACTION = auto()  # value
    UNKNOWN_SPOT = auto()  # value
    NOT_AN_INTEGER = auto()  # key, value

    # It cannot be made in this position.
    GAME_OVER = auto()
    NO_SUCH_SEAT = auto()  # seat
    NOT_YOURS_TO_LIFT = auto()
    ALREADY_LIFTED = auto()
    NOT_YOURS_TO_PLACE = auto()
    NOTHING_TO_PLACE = auto()
    NO_ROOM_FOR_A_PILE = auto()
    NO_SUCH_PILE = auto()  # pile
    NO_SUCH_SIDE = auto()  # seat
    CALLER_NOT_IN = auto()
    NO_CALLS_LEFT = auto()
    NOTHING_TO_CALL = auto()
    OWN_PLACEMENTS = auto()
    NO_SUCH_CALL = auto()  # call
    ALREADY_OVERTURNED = auto()  # call
    LEAVER_NOT_IN = auto()


class Unlawful(Exception):
    """The action cannot be made. A mistake is lawful play, and never raises this."""

    def __init__(self, code: Reason, **facts: object) -> None:
        super().__init__(code)
        self.code, self.facts = code, facts
