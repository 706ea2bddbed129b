"""A site with a past. All of it grows with `scale`, but for the games that the player is in now."""

import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.daily import deals, runs, scoring, sharing
from games.lobby import opening
from games.models import (
    DailyDeal,
    Dispute,
    Evening,
    Game,
    Message,
    Pace,
    Run,
    Statement,
    moderators,
)
from games.moderation import audit, disputes
from games.play import bots, taps, writer
from games.play.table import Table
from games.rules.actions import write_action
from zouave_site.accounts.models import User

from . import scripts, seed

# For each unit of scale.
GAMES, PLAYERS, CIRCLES, CASES, RUNS_A_DAY = 100, 20, 1, 3, 10
OWN_GAMES, OWN_RUNS, OWN_SEASONS, OWN_MESSAGES = 10, 3, 0.2, 10

dice = random.Random(0)


@transaction.atomic
def build(scale: int) -> tuple[dict[str, str], dict[str, object]]:
    """Gives each role's session key, and the values for addresses, by their own name or by their
    model in the admin. Under "at NAME" are one address's own, and a query to try."""
    player, rival, moderator, *others = seed.accounts(3 + PLAYERS * scale)
    host, guest = User.objects.create_superuser("Hal"), User.objects.create_guest(time_zone="")
    moderators.appoint(moderator)
    player.set_password("madder-and-navy")
    player.save()
    for user in others[: CASES * scale]:
        audit.note(host, user, audit.RESET_LINK, "made at the desk")
    _add_games(player, rival, others, scale)
    run = _add_runs(player, others, scale)
    for _ in range(CIRCLES * scale):
        _talk(members := dice.sample(others, 5), 20, circle=seed.club(members, 2, length=1))
    circle = seed.club([player, rival, *others[:8]], max(1, int(OWN_SEASONS * scale)), length=2)
    circles_message = _talk([rival], OWN_MESSAGES * scale, circle=circle)
    [script] = scripts.ordinary(1)
    game = seed.deal([player, rival, *others[:2]], script.deck, listed=True)
    seed.advance(game, script.actions[:140])
    match = seed.deal([player, rival], script.deck, listed=True, deal_count=3, **seed.GLANCE)
    call = next(call for call in Table.read(game.pk).position.calls if call.zouaved == 0)
    case = disputes.dispute_call(game.pk, call.number, player, Dispute.Ground.SLIP, "A bump.")
    disputes.add_statement(case, rival, "There was none.")
    games = {
        "running": game,
        "finished": seed.play(match),
        "waiting": opening.open_table(Game(host=player, seat_count=3, deck_size=28)),
        "in one room": seed.deal([player, rival], pace=Pace.NONE, evening=Evening.objects.create()),
        "a guest's": opening.play_now(guest),
    }
    seed.settle(player, rival)
    searched = ("games_dispute", "accounts_user", "games_game", "games_seat", "admin_logentry")
    values = {
        "tables": {label: game.pk for label, game in games.items()},
        **{"link": circle.link, "name": player.username, "token": run.share_token},
        **{"day": run.date - timedelta(days=2), "slug": "table-first", "version": 0},
        **{"number": call.number, "statement_id": case.statements.last().pk},
        **{"message_id": _talk([rival], 5, game=game), "deal_id": game.pk, "app_label": "games"},
        **dict.fromkeys(("seat_id", "screen_id", "user_id", "key", "uidb36"), 1),  # no GET's
        **{"games_dispute": case.pk, "games_game": game.pk, "accounts_user": player.pk},
        **dict.fromkeys(("games_house", "games_seat", "games_move", "admin_logentry"), 1),
        **{f"at admin:{model}_changelist": {"?": "q=Player+1"} for model in searched},
        "at crowning": {"token": circle.seasons.first().token},
        "at report_circle_message": {"message_id": circles_message},
        "at circle": {"?": "roll"},
        "at next_game": {"?": f"after={game.pk}"},
    }
    roles = {"guest": guest, "player": player, "rival": rival, "moderator": moderator, "host": host}
    keys = {"visitor": ""} | {role: seed.sign_in(user) for role, user in roles.items()}
    return keys, values


def _talk(users: list[User], count: int, **where: object) -> int:
    said = (Message(author=dice.choice(users), text="Bravo!", **where) for _ in range(count))
    return Message.objects.bulk_create(said)[-1].pk


def _add_games(player: User, rival: User, others: list[User], scale: int) -> None:
    """One in twenty is being played, one is a match, half are listed, and each has some talk."""
    models = [
        seed.play(
            seed.deal(others[: 2 + n % 3], listed=n % 2 == 0, deal_count=3 if n == 1 else 1),
            share=1 if n else 0.5,
        )
        for n in range(20)
    ]
    for game in models:
        _talk(others[:2], 2, game=game)
    for n in range(GAMES * scale):
        users, ago = dice.sample(others, 4), dice.uniform(0, 700 if n % 20 else 2)
        game_id = seed.copy(models[n % 20], users, ago)
        if n < CASES * scale:
            state = Dispute.State.LAPSED if n % 5 else Dispute.State.OPEN
            lapses_at = None if n % 5 else timezone.now() + disputes.LAPSES_AFTER
            case = users[0].disputes.create(
                kind=Dispute.Kind.COLLUSION, game_id=game_id, state=state, lapses_at=lapses_at
            )
            Statement.objects.create(dispute=case, author=users[0], text="They go easy.")
    for n in range(OWN_GAMES * scale):
        seed.copy(models[1 + n % 19], [player, rival, *dice.sample(others, 2)], days_ago=n / 2)
    for host in dice.sample(others, scale):
        opening.open_table(Game(host=host, seat_count=3, deck_size=28, listed=True))


def _add_runs(player: User, others: list[User], scale: int) -> Run:
    """The player's unbroken streak up to today, and three days of slower runs by others."""
    run = runs.begin_or_resume(player)
    while (table := Table.read(run.game_id)).is_playing:
        at = (run.game_id, player.pk, table.game.version)
        if table.has_look_due:
            taps.begin_look(*at)
            taps.let_stand(*at)
        else:
            writer.submit(*at[:2], write_action(bots.right_move(table.view)), at[2])
    run.refresh_from_db()
    deal = deals.deal_for(run.date)
    for ago in range(OWN_RUNS * scale):
        day = run.date - timedelta(days=ago)
        DailyDeal.objects.get_or_create(date=day, seed=deal.seed, deck=deal.deck)
        for user in [player] * (ago > 0) + others[: RUNS_A_DAY * scale * (ago < 3)]:
            score = scoring.score(run.faults, run.place, seconds := dice.randint(60, 300))
            seed.copy(run.game, [user], ago, date=day, daily_id=day, seconds=seconds, score=score)
    sharing.share(run)
    return run
