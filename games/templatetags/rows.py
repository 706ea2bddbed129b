from django import template

from games.lobby.rows import Row, row_for
from games.models import Game, Seat

register = template.Library()


@register.simple_tag(takes_context=True)
def game_row(context: template.Context, game: Game, seat: Seat | None) -> Row:
    """What `home/game.html` says of a game. Include that with `is_kept` for an invitation."""
    return row_for(game, seat, context["user"].pk, is_kept=bool(context.get("is_kept")))
