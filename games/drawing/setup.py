"""The line that says how a table is set, or how a circle's tables are."""

from django.utils.safestring import SafeString

from games.models import Circle, Game
from games.state.table import Table

from .engine import draw


def draw_setup(game: Game | Circle) -> SafeString:
    return draw(
        "parts/setup.jinja", {"game": game, "rated": isinstance(game, Game) and _rated(game)}
    )


def _rated(game: Game) -> bool:
    if game.ended_at:
        return game.rated in (Game.Rated.DUE, Game.Rated.COUNTED)
    return game.may_be_rated and Table(game, list(game.seats.all())).is_for_rating
