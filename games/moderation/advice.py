"""What each ruling on a case would do, and which is usual."""

from dataclasses import dataclass

from games import words
from games.models import Dispute, Game
from games.models.moderation import StockReason
from games.play.sight import Sight
from games.play.table import Table
from games.players import renaming
from zouave_site.accounts.models import User
from zouave_site.accounts.names import isolated

from .evidence import Evidence
from .rulings import answered_with, closed_by_a_void, has_reported_name, open_to

Ruling = Dispute.Ruling
Ground = Dispute.Ground

STOCK_REASONS = {
    Ruling.OVERTURN: StockReason.STRUCK,
    Ruling.VOID: StockReason.UNFAIR_GAME,
    Ruling.DISMISS: StockReason.NOTHING_FOUND,
    Ruling.HIDE: StockReason.BAD_WORDS,
    Ruling.UPHOLD: StockReason.AGREED,
    Ruling.RENAME: StockReason.BAD_NAME,
    Ruling.CLOSE: StockReason.BAD_CIRCLE,
}
REASONS_TO_UPHOLD: dict[str, StockReason] = {
    Ground.SLIP: StockReason.SLIP,
    Ground.CONNECTION: StockReason.CONNECTION,
    Ground.WRONG_RULING: StockReason.RULED_RIGHTLY,
}


@dataclass(frozen=True)
class Option:
    ruling: Ruling
    effect: str
    stock_reason: str
    usual: bool


def options(
    table: Table | None, case: Dispute, evidence: Evidence | None, moderator: User
) -> list[Option]:
    usual, told = _usual(case, evidence), effects(table, case, moderator)
    return [
        Option(ruling, told[ruling], _reason(case, ruling).at_the_desk, ruling == usual)
        for ruling in map(Ruling, told)
    ]


def effects(table: Table | None, case: Dispute, moderator: User) -> dict[str, str]:
    """What each ruling that can be given now would do."""
    return {
        ruling: _effect(table, case, ruling) + _effect_on_others(table, case, ruling, moderator)
        for ruling in (open_to(case) if case.is_open else ())
    }


def _usual(case: Dispute, evidence: Evidence | None) -> Ruling:
    if evidence is None:
        return Ruling.HIDE if case.words and case.words.hidden else Ruling.DISMISS
    borne_out = case.ground == Ground.CONNECTION and evidence.shows_trouble
    return Ruling.OVERTURN if borne_out else Ruling.UPHOLD


def _reason(case: Dispute, ruling: Ruling) -> StockReason:
    upholds_call = ruling == Ruling.UPHOLD and case.ground
    return REASONS_TO_UPHOLD[case.ground] if upholds_call else STOCK_REASONS[ruling]


def _effect(table: Table | None, case: Dispute, ruling: Ruling) -> str:
    match ruling:
        case Ruling.OVERTURN if table:
            return _effect_of_overturning(table, case)
        case Ruling.VOID if table:
            return _effect_of_voiding(table, case)
        case Ruling.HIDE:
            return f"No player sees the {case.kind} any more."
        case Ruling.UPHOLD if not table:
            return "It goes on the player's record. Any sanction is chosen below."
        case Ruling.RENAME:
            return _effect_of_renaming(case)
        case Ruling.CLOSE:
            return "The circle and its talk are deleted. Its games are played out."
        case _:
            return "Nothing changes."


def _effect_on_others(table: Table | None, case: Dispute, ruling: Ruling, moderator: User) -> str:
    others = answered_with(case, ruling, moderator)
    if table and ruling == Ruling.VOID:
        others += [other for other in closed_by_a_void(table) if other != case]
    if not others:
        return ""
    if len(others) == 1:
        return " That closes 1 other case."
    return f" That closes {len(others)} other cases."


def _effect_of_renaming(case: Dispute) -> str:
    if case.circle and has_reported_name(case.circle, case):
        return "The circle gets a plain name, until its organiser chooses another."
    if case.circle:
        return "The circle has another name by now, and keeps it."
    assert case.other_party
    forbidden = f"Nobody can have the name “{isolated(case.reported_name)}” again."
    if renaming.goes_by(case.other_party, case.reported_name):
        return f"{forbidden} The player gets a plain one, is told the reason, and chooses another."
    return f"{forbidden} The player is “{case.other_party}” by now, and keeps that name."


def _effect_of_overturning(table: Table, case: Dispute) -> str:
    assert case.call is not None
    call, names = table.position.calls[case.call], table.names
    zouaved = names[call.zouaved]
    struck = f"The call is struck from {zouaved}'s tally."
    if not table.is_playing:
        return f"{struck} The game is over, so no card moves and the result stands."
    if not call.finding:
        struck += " It no longer counts as a false call."
    seats = Sight(table, None).view.seats
    takers = [names[giver] for giver in call.givers if not seats[giver].out]
    if not takers or seats[call.zouaved].out:
        return f"{struck} No card can go back."
    return (
        f"{struck} At the next lift {zouaved} hands a card back to {words.listed(takers)}, "
        "but never a last card."
    )


def _effect_of_voiding(table: Table, case: Dispute) -> str:
    game = table.game
    if game.started_at is None:
        return "The table is called off."
    is_over = game.is_wholly_over
    effect = "The result is cancelled." if is_over else "The game ends now, with no result."
    if game.match_id:
        effect += " All its deals are void."
    if game.all_deals().exclude(rated=Game.Rated.NO).exists():
        effect += " Ratings are rebuilt without it."
    if case.words:
        effect += " The message is hidden."
    return effect
