"""A site's worth of sample games, all made by really playing."""

from collections.abc import Callable

from django.utils.crypto import get_random_string

from games.chance import dice
from games.circles import members, rounds
from games.daily import runs
from games.lobby import opening, seating
from games.models import Circle, Dispute, Game, Message, Pace, Strength, moderators
from games.moderation import disputes, reports
from games.play import bots, taps, writer
from games.play.table import Table
from games.rules import Action, Call, Place
from games.rules.actions import write_action
from games.rules.referee import belongs
from games.talk import messages
from zouave_site.accounts.models import User

PLAYERS = ("Ann", "Ben", "Cy")
MODERATOR = "Mona"
HOST = "Hal"


def fill_site() -> dict[str, str]:
    """Make the sample players and their games. Returns each account's password."""
    passwords = {name: get_random_string(12) for name in (*PLAYERS, MODERATOR)}
    ann, ben, cy, mona = (User.objects.create_user(n, password=p) for n, p in passwords.items())
    moderators.appoint(mona)

    finished = _begin([ann, ben, cy], Game.DeckSize.TO_TEN, listed=True)
    _slip_and_be_called(finished)
    _play_until(finished, lambda table: not table.is_playing, careless=True)

    disputed = _begin([ann, ben, cy], Game.DeckSize.FULL, listed=True)
    _play_until(disputed, lambda table: table.game.version > 6 and table.to_play.user == ben)
    call = _slip_and_be_called(disputed).position.calls[-1]
    statement = "My thumb slipped as the bus went over a bump."
    disputes.dispute_call(disputed, call.number, ben, Dispute.Ground.SLIP, statement)
    messages.say(disputed, ben, "That was the bus's fault.")
    messages.say(disputed, cy, "Tell it to the moderator!")

    for rival, waits_for in ((ben, ann), (cy, cy)):
        game_id = _begin([ann, rival], Game.DeckSize.FULL, listed=False)
        _play_until(game_id, lambda t, u=waits_for: t.game.version > 8 and t.to_play.user == u)

    opening.open_table(
        Game(host=cy, seat_count=4, deck_size=Game.DeckSize.TO_SEVEN, listed=True), bot_count=1
    )
    _fill_circle(ann, ben, cy)
    return passwords


def add_host() -> dict[str, str]:
    """Make the superuser, who has the host's page. Returns the account's password."""
    password = get_random_string(12)
    User.objects.create_superuser(HOST, password=password)
    return {HOST: password}


def fill_desk() -> None:
    """Give a filled site at least two open cases of each kind. Rex is the cause of most."""
    ann, ben, cy = (User.objects.get(username=name) for name in PLAYERS)
    rex, club = User.objects.create_user("Rex"), Circle.objects.get()

    for player, ground, statement, retort, taunt in (
        (ann, Dispute.Ground.CONNECTION, "The train hit a tunnel.", "Liar.", "Give up, loser."),
        (cy, Dispute.Ground.WRONG_RULING, "That card fitted.", "Learn to count.", "Too easy!"),
    ):
        game_id = _begin([player, rex], Game.DeckSize.TO_TEN, listed=True)
        _play_until(game_id, lambda t, u=player: t.game.version > 4 and t.to_play.user == u)
        call = _slip_and_be_called(game_id).position.calls[-1]
        case = disputes.dispute_call(game_id, call.number, player, ground, statement)
        disputes.add_statement(case, rex, retort)
        reports.file(case.statements.get(author=rex), player, "There is no call for that.")
        messages.say(game_id, rex, taunt)
        reports.file(Message.objects.get(game=game_id), player, "I came here for a quiet game.")

    for game in club.games.exclude(ended_at=None)[:2]:
        reports.file(game, ben, "Ann and Cy go easy on each other.")
    reports.file(rex, ann, "Rude at every table.")
    reports.file(cy, rex, "Reports me out of spite.")
    den = members.create(rex, "Cy Cannot Count")
    members.join(den, ben)
    reports.file(den, ben, "Its name mocks a friend.")
    reports.file(club, cy, "They never let me win.")


def _fill_circle(ann: User, ben: User, cy: User) -> None:
    """A season that has its champion, and a second in whose last round a look waits for Ann."""
    circle = members.create(ann, "The Thursday Club", every=Circle.Every.WHEN_OVER, season_rounds=1)
    for member in (ben, cy):
        members.join(circle, member)
        run = runs.begin_or_resume(member)
        _play_until(run.game_id, lambda table: not table.is_playing, careless=True)
    for number in range(1, 5):
        rounds.deal(circle, ann, number)
        game_id = circle.games.get(ended_at=None).pk
        rounds.change_setup(circle, ann, season_rounds=3)
        if number < 4:
            _play_until(game_id, lambda table: not table.is_playing, careless=True)
    _play_until(game_id, lambda table: table.has_look_due and table.awaited.user == ann)
    members.say(circle, ben, "Same again on Thursday?")
    members.say(circle, cy, "Only if someone else wears the fez.")


def _begin(players: list[User], deck_size: int, *, listed: bool) -> str:
    host, *others = players
    game = Game(
        host=host, seat_count=len(players), deck_size=deck_size, pace=Pace.THREE_DAYS, listed=listed
    )
    opening.open_table(game)
    for other in others:
        seating.join(game.pk, other)
    return game.pk


def _submit(table: Table, action: Action) -> Table:
    written = write_action(action)
    user_id = table.seats[int(written["seat"])].user_id
    assert user_id
    return writer.submit(table.game.pk, user_id, written, table.game.version)


def _play_until(game_id: str, done: Callable[..., bool], *, careless: bool = False) -> Table:
    table, habits = Table.read(game_id), bots.HABITS[Strength.CORPORAL]
    while not done(table):
        view = table.view
        if table.has_look_due:
            table = _look(table, calls=careless and bots.would_call(view, habits, dice))
        elif not careless:
            table = _submit(table, bots.right_move(view))
        elif _may_call_at_leisure(table) and bots.would_call(view, habits, dice):
            table = _submit(table, Call(view.callers[0]))
        else:
            table = _submit(table, bots.fallible_move(view, habits, dice))
    return table


def _may_call_at_leisure(table: Table) -> bool:
    return bool(table.view.callers) and not table.view.held and not table.game.kind.has_looks


def _look(table: Table, *, calls: bool) -> Table:
    looker, game = table.awaited, table.game
    assert looker.user_id
    table = taps.begin_look(game.pk, looker.user_id, game.version)
    if calls and looker.number in table.view.callers:
        return _submit(table, Call(table.number_of(looker)))
    return taps.let_stand(game.pk, looker.user_id, game.version)


def _slip_and_be_called(game_id: str) -> Table:
    table = _play_until(game_id, lambda table: table.view.held)
    view, seat = table.view, table.position.turn
    assert view.held
    wrong = next(spot for spot in view.spots if spot not in belongs(view.tops, seat, view.held))
    table = _submit(table, Place(seat, wrong))
    return _submit(table, Call(table.view.callers[0]))
