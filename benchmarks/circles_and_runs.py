"""Circles and daily results for a site with a past. They grow with it, but for the measured
player's own circle and run."""

import itertools
import random
from datetime import timedelta

from django.utils import timezone

from games.daily import deals, runs, scoring
from games.models import Circle, Game, Membership, Message, Run
from games.play import bots, taps, writer
from games.play.table import Table
from games.rules import Call
from games.rules.actions import write_action
from games.rules.referee import findings
from zouave_site.accounts.models import User

GAMES_A_CIRCLE, GAMES_A_RESULT = 100, 10  # of the site's games, for each circle and daily result
MEMBERS, ROUNDS, MESSAGES, DAYS = 10, 20, 20, 3


def add(player: User, others: list[User], games: int) -> str:
    """Returns the address of the player's circle."""
    dice = random.Random(0)
    own = _circle([player, *others[: MEMBERS - 1]])
    Game.objects.filter(seats__user=player).update(circle=own)
    # So that it has standings even in the first minutes of a month.
    latest = list(own.games.filter(status="over").order_by("-ended_at")[:ROUNDS])
    Game.objects.filter(pk__in=[game.pk for game in latest]).update(ended_at=timezone.now())
    spare = Game.objects.filter(status="over", circle=None, disputes=None)
    game_ids = iter(list(spare.values_list("pk", flat=True)))
    for _ in range(games // GAMES_A_CIRCLE):
        its_games = Game.objects.filter(pk__in=list(itertools.islice(game_ids, ROUNDS)))
        its_games.update(circle=_circle(dice.sample(others, MEMBERS)))
    for ago in range(DAYS):
        deal = deals.deal_for(player.today - timedelta(days=ago))
        Run.objects.bulk_create(
            Run(user=user, date=deal.date, game_id=game_id, **_result(dice))
            for user, game_id in zip(others[: games // GAMES_A_RESULT], game_ids, strict=False)
        )
    _play_todays_deal(player)
    player.runs.update(score=2**40)  # the last rank takes the longest to count
    return own.get_absolute_url()


def _circle(members: list[User]) -> Circle:
    circle = Circle.objects.create(name="A club", organiser=members[0], rounds=ROUNDS)
    Membership.objects.bulk_create(Membership(circle=circle, user=user) for user in members)
    speakers = itertools.islice(itertools.cycle(members), MESSAGES)
    Message.objects.bulk_create(Message(circle=circle, author=u, text="Bravo!") for u in speakers)
    return circle


def _result(dice: random.Random) -> dict[str, object]:
    faults, place, seconds = dice.randrange(8), dice.randint(1, 3), dice.randint(60, 300)
    return {
        "faults": faults,
        "place": place,
        "seconds": seconds,
        "score": scoring.score(faults, place, seconds),
        "extra_time": dice.random() < 0.25,
    }


def _play_todays_deal(player: User) -> None:
    """Without a fault, so that its page is the same whatever the deal."""
    game_id = runs.begin_or_resume(player).game_id
    while (table := Table.read(game_id)).is_playing:
        version, is_look = table.game.version, table.has_look_due
        if is_look:
            taps.begin_look(game_id, player.pk, version)
        if is_look and not findings(table.view.open):
            taps.let_stand(game_id, player.pk, version)
        else:
            action = Call(deals.PLAYER) if is_look else bots.right_move(table.view)
            writer.submit(game_id, player.pk, write_action(action), version)
