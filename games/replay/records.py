"""A finished game's record, which anyone can replay and check."""

from django.utils import translation

from games.models import Deal, Game, Status
from games.play.table import Table
from games.rules.record import Record


def has_record(game: Game) -> bool:
    return game.status == Status.OVER and not game.is_sealed


def record_of(table: Table) -> Record:
    game = table.game
    assert has_record(game), "The deck is secret."
    deal = Deal.objects.get(game=game)
    actions = [
        {**move.written, "by": move.actor, "at": move.at.isoformat(timespec="milliseconds")}
        for move in game.moves.all()
    ]
    with translation.override(None):  # a record is the same for everyone
        names = [seat.name for seat in table.seats]
    return Record(
        names, deal.cards, actions, deal.salt, game.commitment, game.void, game.was_abandoned
    )
