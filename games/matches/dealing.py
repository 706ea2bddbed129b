"""Making a game the first deal of a match, and noting when its last deal ends."""

from django.forms import model_to_dict

from games.lobby.dealing import SETUP, moved_on, open_dealt
from games.models import Game, Match, Seat
from games.play.table import Table


def deal_the_rest(table: Table, **kwargs: object) -> None:
    """Deal the other deals of a game that has several. In each, the seats are moved on by one."""
    game, seats = table.game, table.seats
    if game.deal_count == 1:
        return
    game.match = Match.objects.create(first_deal=game)
    setup = model_to_dict(game, [*SETUP, "bot_strength", "listed", "has_extra_time", "round"])
    setup |= {"host": game.host, "circle": game.circle, "season": game.season, "match": game.match}
    for number in range(2, game.deal_count + 1):
        seats = moved_on(seats)
        deal = Game(deal_number=number, **setup)
        same = [Seat(user=s.user, bot_name=s.bot_name, strength=s.strength) for s in seats]
        open_dealt(deal, same)


def end_if_last(table: Table, **kwargs: object) -> None:
    game = table.game
    if game.match and not game.other_deals().filter(ended_at=None).exists():
        game.match.ended_with = game.deal_number
        game.match.save()
