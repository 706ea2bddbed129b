"""What is wrong with a game record. Only `zouave replay` says this, so it stays in English."""

from games.rules.record import BadAction, BadRecord, Flaw

from .refusals import as_blanks, why_unlawful

FLAWS = {
    Flaw.UNREADABLE: "The file cannot be read: %(error)s.",
    Flaw.TOO_LARGE: "The file is over 5 MB, which no game record is.",
    Flaw.NOT_JSON: "The file is not JSON: %(error)s.",
    Flaw.TOO_DEEP: "The file's JSON is nested too deeply.",
    Flaw.UNKNOWN_FORMAT: 'The file is not a game record: it lacks "format": "%(format)s".',
    Flaw.UNKNOWN_RULES: (
        '"rules" must be the integer %(known)d, not %(value)s: no other rules version is known.'
    ),
    Flaw.NOT_A_LIST: '"%(key)s" must be a list, not %(value)s.',
    Flaw.DECK_SIZE: "The deck has %(size)d cards; a pack has 52, 40 or 28.",
    Flaw.NOT_A_CARD: "%(value)s is not a card. Write cards like AS, 7H or 10D.",
    Flaw.NOT_A_PACK: (
        "The deck is not a pack of %(size)d: it lacks %(missing)s and has an extra %(extra)s."
    ),
    Flaw.PLAYER_COUNT: "A pack of %(size)d takes 2 to %(most)d players, not %(count)d.",
    Flaw.NOT_NAMES: '"players" must be a list of names.',
    Flaw.BROKEN_COMMITMENT: "The deck and salt do not match the commitment.",
}


def why_bad(error: BadRecord | BadAction) -> str:
    if isinstance(error, BadAction):
        return why_unlawful(error.why)
    return FLAWS[error.code] % as_blanks(error.facts)
