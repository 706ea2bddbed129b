"""Notices in words, the same for every medium. They say nothing that the table has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.timesince import timeuntil

from games.models import Circle, Dispute, Game, Notice, Seat
from games.state.table import Table
from games.words import story
from zouave_site.accounts.models import User

Kind = Notice.Kind
Ruling = Dispute.Ruling

MAX_NAMES = 3
SEVERAL: dict[str, str] = {
    Kind.DEADLINE: "Time is running out in {} games",
    Kind.TURN: "Your turn in {} games",
}
SEAT_GONE = "Your seat there is gone."
CALLED_OFF: dict[str, str] = {
    Game.CalledOff.EXPIRED: "Its game did not begin in time.",
    Game.CalledOff.NO_GUESTS: "Nobody else could come.",
}
RULED: dict[str, str] = {
    Ruling.UPHOLD: "A moderator upheld the disputed call in {game}",
    Ruling.OVERTURN: "A moderator overturned the disputed call in {game}",
    Ruling.VOID: "A moderator voided {game}",
    Ruling.DISMISS: "A moderator dismissed your report",
    Ruling.HIDE: "A moderator hid what you reported",
    Ruling.RENAME: "A moderator took away the name that you reported",
    Ruling.CLOSE: "A moderator closed the circle that you reported",
}


@dataclass(frozen=True)
class Item:
    notice: Notice
    headline: str
    detail: str
    button: str
    path: str


def tell(notice: Notice, table: Table | None) -> Item:
    if notice.case:
        return _tell_case(notice, notice.case, _name_game(notice, table) if table else "")
    if notice.circle:
        return _tell_of_circle(notice, notice.circle)
    if table is None:
        return _tell_of_player(notice)
    if notice.kind in (Kind.REMOVED, Kind.CALLED_OFF, Kind.DECLINED):
        return _tell_of_lost_seat(notice, table.game)
    return _tell_of_game(notice, table)


def _tell_of_circle(notice: Notice, circle: Circle) -> Item:
    match notice.kind:
        case Kind.CIRCLE:
            detail = "A circle deals its members new rounds, and keeps their score and their talk."
            words = f"{circle.organiser} invites you to a circle", detail, "See the circle"
        case Kind.SAT_OUT:
            detail = "You missed a whole game. One tap brings you back."
            words = f"You are no longer dealt in at “{circle}”", detail, "Deal me in"
        case Kind.ORGANISER:
            detail = "It has been handed over to you. You can deal its rounds, and set it up."
            words = f"You now organise “{circle}”", detail, "See the circle"
        case Kind.LEFT_OUT:
            headline = f"Round {notice.version} of “{circle}” did not seat everyone"
            words = headline, "The circle's page says who was left out, and why.", "See who"
        case Kind.NOT_DEALT:
            detail = "A round needs two members who are dealt in, free, and able to sit together."
            words = f"A round of “{circle}” could not be dealt", detail, "See the circle"
        case Kind.UNNAMED:
            detail = "The circle's page says why."
            words = "A moderator took your circle's name away", detail, "Choose another"
        case _:
            headline, detail = (
                _shut_out(notice, circle),
                "You can finish the games that you are in.",
            )
            return Item(notice, headline, detail, "See your games", reverse("home"))
    return Item(notice, *words, circle.get_absolute_url())


def _shut_out(notice: Notice, circle: Circle) -> str:
    """A closed circle has lost its name, which may be why it was closed."""
    if notice.kind == Kind.EXPELLED:
        return f"You were removed from “{circle}”"
    if notice.about_id == notice.user_id:
        return "A moderator closed a circle that you organised"
    return f"A moderator closed a circle of yours, which {notice.about} organised"


def _tell_of_player(notice: Notice) -> Item:
    match notice.kind:
        case Kind.RENAMED:
            detail = f"For now you are “{notice.user}”."
            return Item(
                notice, "A moderator took your name away", detail, "Choose one", reverse("name")
            )
        case Kind.REINSTATED:
            words = "Your suspension is lifted", "You can play again."
            return Item(notice, *words, "See your games", reverse("home"))
        case _:
            words = "Today's deal is ready", "The same cards for everyone, in about three minutes."
            return Item(notice, *words, "Play it", reverse("today"))


def _tell_of_lost_seat(notice: Notice, game: Game) -> Item:
    if notice.kind == Kind.DECLINED:
        headline = f"{notice.about} declined your invitation"
        if game.was_called_off:
            words = headline, "The table is called off.", "Open another table"
            return Item(notice, *words, reverse("new_table"))
        words = headline, "Their seat is no longer kept.", "Go to the table"
        return Item(notice, *words, game.get_absolute_url())
    detail = CALLED_OFF.get(game.called_off_because, SEAT_GONE)
    if notice.kind == Kind.REMOVED:
        headline, detail = "A host removed you from their table", SEAT_GONE
    elif game.host_id == notice.user_id:
        headline = "Your table was called off"
    else:
        headline = f"The table that {game.host} opened was called off"
    return Item(notice, headline, detail, "Find another table", reverse("home"))


def _tell_of_game(notice: Notice, table: Table) -> Item:
    game = _name_game(notice, table)
    seat = table.seat_of(notice.user_id)
    warning = seat.warning if seat and notice.is_about_turn else ""
    time_left = _time_left(table.game, notice.user)
    match notice.kind:
        case Kind.TURN:
            detail = " ".join(filter(None, [time_left, warning, _talk_waiting(seat)]))
            words = f"Your turn in {game}", detail, "Take your turn"
        case Kind.DEADLINE:
            detail = f"{time_left} {warning or 'Then the clock plays for you.'}"
            words = f"Time is running out in {game}", detail, "Take your turn"
        case Kind.FORFEIT:
            detail = "Your time ran out, so you have left it."
            words = f"You forfeited {game}", detail, "See the table"
        case Kind.STAND_IN:
            detail = "You missed three turns in a row. Open the table, and the seat is yours again."
            words = f"A stand-in has your seat in {game}", detail, "Take your seat back"
        case Kind.READY:
            detail = "It is a live game, so it begins once you are all there."
            words = f"Every seat is taken in {game}", detail, "Go to the table"
        case Kind.ZOUAVED:
            words = f"You were Zouaved in {game}", _call(notice, table), "See what happened"
        case Kind.INVITED:
            asks = "asks for a rematch" if table.game.follows_id else "invites you to a game"
            words = f"{table.game.host} {asks}", "Your seat is kept for you.", "Take your seat"
        case Kind.BEGAN:
            detail = f"The cards are dealt. Each turn may take {table.game.get_pace_display()}."
            words = f"Play has begun in {game}", detail, "Go to the table"
        case _:
            words = f"Play has ended in {game}", _result(notice, table), "See the result"
    return Item(notice, *words, table.game.get_absolute_url())


def arrange(items: Sequence[Item]) -> list[Item]:
    """The most urgent first. A warning says all that its turn's own notice would."""
    warned = {item.notice.game_id for item in items if item.notice.kind == Kind.DEADLINE}
    kept = [i for i in items if i.notice.kind != Kind.TURN or i.notice.game_id not in warned]
    return sorted(kept, key=lambda i: (Kind.values.index(i.notice.kind), i.notice.ready_at))


def title(items: Sequence[Item]) -> str:
    """Of arranged items, so that the most urgent kind gives its name to the message."""
    kind = items[0].notice.kind
    alike = sum(item.notice.kind == kind for item in items) if kind in SEVERAL else 1
    lead = SEVERAL[kind].format(alike) if alike > 1 else items[0].headline
    return f"{lead}, and more news" if len(items) > alike else lead


def _tell_case(notice: Notice, case: Dispute, game: str) -> Item:
    if notice.kind == Kind.CASE:
        path = reverse("admin:games_dispute_change", args=[case.pk])
        return Item(notice, "A case waits for a moderator", f"{case}.", "Open the case", path)
    if notice.kind == Kind.DISPUTE:
        headline = f"{case.raised_by} disputes a call in {game}"
        detail = "You can add a statement before a moderator rules."
        return Item(notice, headline, detail, "See the dispute", case.players_url)
    if case.state == Dispute.State.LAPSED:
        is_call = case.kind == Dispute.Kind.CALL
        headline = f"Your dispute in {game} has lapsed" if is_call else "Your report has lapsed"
        detail = "No moderator ruled on it in 14 days, so nothing changes."
        return Item(notice, headline, detail, "Go and see", case.players_url)
    headline, detail = RULED[case.ruling].format(game=game), f"The reason given: “{case.reason}”"
    if case.ruling == Ruling.UPHOLD and case.kind != Dispute.Kind.CALL:
        headline = "A moderator upheld your report"
    is_at_table = case.game_id and case.kind != Dispute.Kind.CALL
    button = "Go to the table" if is_at_table else "See the ruling"
    return Item(notice, headline, detail, button, case.players_url)


def _name_game(notice: Notice, table: Table) -> str:
    others = [str(seat) for seat in table.seats if seat.user_id != notice.user_id]
    if len(others) > MAX_NAMES:
        others[MAX_NAMES - 1 :] = [f"{len(others) - MAX_NAMES + 1} others"]
    return f"your game with {story.listed(others)}" if others else "your table"


def _talk_waiting(seat: Seat | None) -> str:
    if not (seat and seat.user_id):
        return ""
    count = seat.game.messages.unread(seat.user_id, seat.read_up_to).count()
    return f"{count} unread message{pluralize(count, ' waits,s wait')} there." if count else ""


def _time_left(game: Game, user: User) -> str:
    if game.deadline is None:
        return "There is no deadline."
    until = format_date(game.deadline.astimezone(user.zone), "D j M, H:i T")
    return f"You have {timeuntil(game.deadline)} left, until {until}."


def _call(notice: Notice, table: Table) -> str:
    if notice.is_on_site:  # the home page replays no game
        return "The table shows what happened."
    call = next(c for c in table.position.calls if c.action == notice.version - 1)
    return story.tell(call, story.as_heard_by(call.zouaved, table.names))


def _result(notice: Notice, table: Table) -> str:
    placed = {seat.place: seat for seat in table.seats if seat.place}
    if not placed:
        return "It was voided."
    winner, loser = placed[1], placed[max(placed)]
    if winner.user_id == notice.user_id:
        return f"You win, and {loser} is Zouaved."
    if loser.user_id == notice.user_id:
        return f"{winner} wins, and you are Zouaved."
    return f"{winner} wins, and {loser} is Zouaved."
