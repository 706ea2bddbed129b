"""How a season goes from its rounds to its final and its champion, each by a date.

Everything here but the job is called with the circle locked."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef
from django.forms import model_to_dict
from django.utils import timezone

from games.due import work_through
from games.lobby import dealing
from games.models import Block, Circle, Game, Pace, Score, Season, Seat
from games.play import outages, writer
from games.play.table import Table
from games.table import publishing
from zouave_site.accounts.models import User

from . import members, notices, points, schedule, seating

Stage = Season.Stage

FINALISTS = 4
TURNS_ALLOWED, SHORTEST = 10, timedelta(days=14)  # for the last round, and for the final
LONGEST_IDLE = timedelta(days=60)
NEAR = timedelta(days=3)
LOOK_AGAIN = timedelta(hours=1)


def begin_round(circle: Circle, tables: list[list[int]]) -> None:
    """Deal the next round to these tables."""
    season = schedule.next_round(circle).season
    if season.pk:
        _lock(season)
    season.dealt += 1
    _set_date(season, _time_to_play(circle) if season.is_all_dealt else LONGEST_IDLE)
    for players in tables:
        _deal_table(season, players, round=season.dealt)


def note_result(circle: Circle, table: Table, *, is_first: bool) -> None:
    """Take in the result of one of a season's games, or a ruling on it."""
    game = table.game
    season = circle.seasons.select_for_update(no_key=True).get(pk=game.season_id or 0)
    is_news = game.void or (is_first and not game.is_for_fun)
    takes_the_title = game.void and game.is_final and circle.organiser_id
    if season.closes_at and is_news:
        points.award(table)
        if season.is_all_dealt and not season.seats_in_play().exists():
            _close(season)
    elif takes_the_title:
        points.award(table)
        _crown(season)


def has_final(season: Season) -> bool:
    """Whether more have played than one table could settle it among."""
    players = season.scores.filter(game__void=False).values("user").distinct()
    return players.count() > seating.MAX_SEATS


def attend_to_due() -> bool:
    # After a beat, so that any time for which the site was down has been given back.
    return work_through(Season.objects.all(), _attend_to, now=outages.beat())


def _attend_to(season_id: int) -> None:
    season = Season.objects.select_related("circle").get(pk=season_id)
    was_due = _is_due(season)
    # Each table by itself, so that a large club holds up no move.
    running = season.seats_in_play().values_list("game__match", "game")
    for game_id in {match or game for match, game in running} if was_due else ():
        with writer.locked(game_id) as table:
            _cut_short(table)
    with members.editing(season.circle):
        stage = season.stage
        _lock(season)
        if season.is_over or season.stage != stage:  # another server got here first
            return
        if was_due and _is_due(season):
            _close(season)
            schedule.plan(season.circle)
        else:
            _warn(season)


def _cut_short(table: Table) -> None:
    """Score a locked game as it stands, unless it has just ended, and let it go on for fun."""
    game = table.game
    if not (game.is_for_fun or game.is_wholly_over):
        points.award(table)
        game.all_deals().update(is_for_fun=True)
        publishing.redraw(list(game.all_deals().values_list("pk", flat=True)))


def _lock(season: Season) -> None:
    season.refresh_from_db(from_queryset=Season.objects.select_for_update(no_key=True))


def _is_due(season: Season) -> bool:
    is_late = season.closes_at is not None and season.closes_at <= timezone.now()
    return is_late and not follows_one_undecided(season)


def follows_one_undecided(season: Season) -> bool:
    return season.circle.seasons.under_way().filter(pk__lt=season.pk).exists()


def _warn(season: Season) -> None:
    """Tell whoever is awaited while the date is near, once, and look again soon."""
    assert season.closes_at
    now = timezone.now()
    if season.closes_at - NEAR <= now and not follows_one_undecided(season):
        awaited = season.awaited().values_list("user", flat=True)
        newly = set(awaited).difference(season.warned)
        notices.ClosingSoon.post(season, newly)
        season.warned += newly
    soon = max(now + LOOK_AGAIN, season.closes_at - NEAR)
    season.due_at = min(soon, season.closes_at) if now < season.closes_at else soon
    season.save()


def _time_to_play(circle: Circle) -> timedelta:
    return max(TURNS_ALLOWED * Pace(circle.pace).duration, SHORTEST)


def _set_date(season: Season, after: timedelta) -> None:
    season.closes_at = timezone.now() + after
    season.due_at, season.warned = season.closes_at - NEAR, []
    season.save()


def _deal_table(season: Season, players: list[int], **fields: object) -> Game:
    circle = season.circle
    setup = model_to_dict(circle, dealing.SETUP) | fields
    game = Game(host=circle.organiser, circle=circle, season=season, **setup)
    game = dealing.open_dealt(game, [Seat(user_id=user_id) for user_id in players])
    Score.objects.bulk_create(Score(season=season, game=game, user_id=pk) for pk in players)
    return game


def _close(season: Season) -> None:
    """End the stage that a season is in, whose tables have all been given their points."""
    if season.is_in_its_final:
        _crown(season)
        return
    is_to_be_played_off = season.is_all_dealt and has_final(season)
    # Whoever has gone gives up their place. From here on the table of points stands.
    season.scores.exclude(user__in=season.circle.memberships.active().values("user")).delete()
    finalists = _finalists(season) if is_to_be_played_off else []
    if len(finalists) > 1:
        deal_final(season, finalists)
    else:
        _crown(season)


def deal_final(season: Season, finalists: list[int]) -> Game:
    season.stage = Stage.FINAL
    _set_date(season, _time_to_play(season.circle))
    final = _deal_table(season, finalists, deal_count=Game.DealCount.THREE)
    notices.Finalist.post(final)
    return final


def _finalists(season: Season) -> list[int]:
    ready = [user for user in members.lock_the_willing(season.circle) if not user.is_on_holiday]
    ranked = [row.user.pk for row in points.standings(season, ready)]
    while True:
        top = ranked[:FINALISTS]
        blocks = Block.objects.filter(blocker__in=top, blocked__in=top)
        if not (makers := blocks.values_list("blocker", flat=True)):
            return top
        ranked.remove(max(makers, key=ranked.index))


def _crown(season: Season) -> None:
    """Give the title to the best in the final or, failing that, to whoever has most points."""
    circle, before = season.circle, set(season.champions.all())
    users = list(User.objects.filter(pk__in=circle.memberships.active().values("user")))
    final = season.scores.filter(game__round=None, played=True, user__in=users)
    figures = {score.user: score.points or 0 for score in final.select_related("user")} or {
        row.user: row.points for row in points.standings(season, users) if row.points
    }
    champions = {user for user, figure in figures.items() if figure == max(figures.values())}
    season.champions.set(champions)
    latest = circle.seasons.filter(champions__isnull=False).order_by("-pk").values("pk")[:1]
    titles = Season.objects.filter(pk=latest, champions=OuterRef("user"))
    circle.memberships.update(wears_laurel=Exists(titles))
    if champions != before:
        notices.Crowned.post(season, [user.pk for user in users])
    if not season.is_over:
        season.stage, season.closes_at, season.due_at = Stage.OVER, None, None
        season.save()
        # One whose last round had to wait for this was not idle.
        for held in circle.seasons.under_way().filter(dealt=F("length") - 1):
            _lock(held)
            _set_date(held, LONGEST_IDLE)
