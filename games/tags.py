"""The filters and tags of Django's templates. They are built in, and need no `load`."""

from collections.abc import Sequence
from datetime import timedelta

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from games import words
from games.home.rows import Row
from games.lobby.setup import draw_setup
from games.lobby.waiting import draw_inviter
from games.matches.overlay import Tab
from games.models import Actor, Device, Dispute, Game, Seat, Status
from games.notices import push_service, reach
from games.replay.review import Review
from games.replay.story import Episode, Story
from games.rules import Card
from games.rules.cards import CARDS
from games.table.engine import draw, draw_card, draw_chip, draw_portrait, draw_qr_code, draw_time
from zouave_site.accounts.models import User

register = template.Library()
register.filter(words.day_and_month)
register.filter("when", draw_time)
register.filter("inviter", draw_inviter)
register.filter("qr_code", draw_qr_code)
register.filter("setup", draw_setup)


@register.simple_block_tag
def stripped(content: str) -> SafeString:
    """What it encloses, without the line ends around it. `as` keeps that, to be shown twice."""
    return SafeString(content.strip())


@register.filter
def face(card: Card | str | None) -> SafeString:
    """`{{ card|face }}`, or `{{ "7H"|face }}`. No card draws a back."""
    return draw_card(CARDS[card] if isinstance(card, str) else card)


@register.filter
def chip(card: Card | str) -> SafeString:
    return draw_chip(CARDS[card] if isinstance(card, str) else card)


@register.filter
def ranks(deck_size: int) -> Sequence[str]:
    return [words.printed(rank) for rank in range(1, deck_size // 4 + 1)]


@register.filter
def tab(deal: Tab) -> SafeString:
    return draw("matches/tab.jinja", tab=deal)


@register.simple_tag
def cases(shown: Sequence[Dispute], seat: Seat | None) -> SafeString:
    return draw("parts/cases.jinja", cases=shown, seated=bool(seat))


@register.filter
def portrait(name: str, honours: str | tuple[str, ...] = ()) -> SafeString:
    return draw_portrait(name, *([honours] if isinstance(honours, str) else honours))


@register.filter
def face_of(who: Seat | User, honours: str | tuple[str, ...] = ()) -> SafeString:
    name = who.portrait if isinstance(who, Seat) else f"portrait-{who.portrait_shown}"
    return portrait(name, honours)


@register.filter
def story(review: Review) -> list[Episode]:
    return Story(review).episodes()


@register.filter
def byline(actor: str) -> str:
    return Actor(actor).byline


@register.simple_tag
def out_of_reach(game: Game, seats: Sequence[Seat], viewer: Seat | None) -> list[Seat]:
    """For a player at a slow table: the people there whom no notice can reach."""
    if viewer is None or viewer.left or not game.kind.is_slow or game.status == Status.OVER:
        return []
    named = (seat for seat in seats if seat.user and not seat.user.is_guest)
    people = {seat.user_id: seat for seat in named if seat.user_id and not seat.left}
    reached = reach.reachable(list(people))
    return [seat for user_id, seat in people.items() if user_id not in reached]


@register.filter
def without(seats: Sequence[Seat], seat: Seat | None) -> list[Seat]:
    return [other for other in seats if other != seat]


@register.simple_tag
def push_key() -> str:
    return push_service.public_key()


@register.simple_tag(takes_context=True)
def this_device(context: template.RequestContext) -> Device | None:
    return Device.objects.filter(session=context.request.session.session_key).first()


@register.simple_tag(takes_context=True)
def game_row(context: template.Context, game: Game, seat: Seat | None) -> Row:
    """What `home/game.html` says of a game. Include that with `is_kept` for an invitation."""
    return Row(game, seat, context["user"].pk, is_kept=bool(context.get("is_kept")))


@register.filter
def span(length: timedelta) -> str:
    """A length of time: to a tenth of a second if it is short, since that can show a slip."""
    if length < timedelta(minutes=2):
        return f"{length.total_seconds():.1f} seconds"
    now = timezone.now()
    return timesince(now - length, now)
