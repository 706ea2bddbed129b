import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lobby import seating
from games.models import Game, Notice, TurnReminder
from games.notices import mail, reach, sender
from games.play import reminders
from games.players import holidays
from tests.support.receivers import text_of
from tests.support.tables import begin, do, open_table, play_rightly, rigged

from .scenes import look, seen_game, turn_of

YOUR_TURN = "Your turn in your game with Ann"
RUNNING_OUT = "Time is running out in your game with Ann"


def test_a_turn_that_is_unseen_after_three_minutes_is_mailed_once(mail, wait, ann, ben):
    game = turn_of(ben, after=ann)  # Ben was looking just before

    wait(seconds=179)
    assert mail.mails == []
    wait(seconds=1)
    wait(hours=5)

    [sent] = mail.mails
    assert mail.subjects(ben) == [YOUR_TURN]
    assert f"http://127.0.0.1:8000{game.get_absolute_url()}" in text_of(sent)
    assert "until Tue 4 Mar, 12:00 UTC" in text_of(sent)
    assert not Notice.objects.exists()


def test_a_turn_that_was_seen_is_not_mailed(mail, wait, ann, ben):
    look(turn_of(ben, after=ann), ben)
    wait(minutes=3)
    assert mail.mails == []


def test_lifting_a_card_shows_that_the_turn_was_seen(mail, wait, ann, ben):
    do(turn_of(ben, after=ann), ben, "lift")
    wait(minutes=3)
    assert mail.mails == []


def test_a_look_at_the_waiting_table_is_no_look_at_the_first_turn(mail, wait, ann, ben):
    game = open_table(ann)
    look(game, ann)
    with rigged():
        seating.join(game.pk, ben)

    wait(minutes=3)

    assert mail.subjects(ann) == ["Your turn in your game with Ben, and more news"]


def test_a_turn_that_was_taken_while_mail_was_down_is_dropped(mail, wait, ann, ben):
    game = turn_of(ben, after=ann)
    mail.stop()
    wait(minutes=3)
    do(game, ben, "lift", "own")
    mail.start()

    wait(minutes=5)

    assert mail.to(ben) == []


def test_several_waiting_games_make_one_message(mail, wait, ann, ben, cy):
    first = turn_of(ben, after=ann)
    wait(minutes=2)
    second = turn_of(ben, after=cy)

    wait(minutes=1)
    wait(hours=2)

    assert mail.subjects(ben) == ["Your turn in 2 games"]
    assert first.pk in text_of(mail.to(ben)[0])
    assert second.pk in text_of(mail.to(ben)[0])


def test_a_second_turn_mail_waits_an_hour_but_a_push_does_not(
    mail, service, wait, client_of, ann, ben, cy
):
    phone = service.phone().subscribe(client_of(ben))
    turn_of(ben, after=ann)
    wait(minutes=3)
    turn_of(ben, after=cy)

    wait(minutes=59)
    assert (len(mail.to(ben)), len(phone.pushes)) == (1, 2)
    wait(minutes=1)

    assert mail.subjects(ben) == [YOUR_TURN, "Your turn in your game with Cy"]


def test_a_live_table_sends_no_turn_mail(mail, wait, ann):
    begin(ann, bot_count=1, pace="30s")  # which has no deadline, so the turn stays hers
    wait(hours=1)
    assert mail.mails == []


def test_a_deadline_is_announced_with_a_quarter_of_the_turn_left(mail, wait, ann, ben):
    look(turn_of(ben, after=ann), ben)
    wait(hours=53, minutes=59)
    assert mail.mails == []

    wait(minutes=1)
    wait(hours=17)

    assert mail.subjects(ben) == [RUNNING_OUT]
    assert "18\xa0hours left" in text_of(mail.to(ben)[0])


def test_an_outage_puts_the_warning_off_and_does_not_repeat_it(mail, wait, time, ann, ben):
    look(turn_of(ben, after=ann), ben)
    wait(hours=1)
    time.passes_with_the_site_down(hours=10)
    wait(hours=52)
    assert mail.mails == []

    wait(hours=1)
    time.passes_with_the_site_down(hours=1)
    wait(hours=17, minutes=30)

    assert mail.subjects(ben) == [RUNNING_OUT]


def test_the_warning_follows_a_holiday_that_is_cut_short(mail, wait, ann, ben):
    look(turn_of(ben, after=ann), ben)
    holidays.begin(ben, 20)
    wait(days=5)
    assert mail.mails == []

    holidays.end(ben)
    wait(hours=1)
    wait(hours=53)

    assert mail.subjects(ben) == [RUNNING_OUT]


def test_a_digest_is_one_message_at_seven(mail, wait, ann, ben, cy):
    reach.choose(ben, "mail", "digest")
    turn_of(ben, after=ann)  # at noon
    wait(hours=6)
    turn_of(ben, after=cy)

    wait(hours=12, minutes=59)
    assert mail.to(ben) == []
    wait(minutes=1)
    turn_of(ben, after=ann)
    wait(hours=23)

    assert mail.subjects(ben) == ["Your turn in 2 games"]


def test_leaving_the_digest_releases_what_it_held(mail, wait, ann, ben):
    reach.choose(ben, "mail", "digest")
    turn_of(ben, after=ann)
    wait(hours=1)

    reach.choose(ben, "mail", "at_once")
    wait(seconds=1)

    assert mail.subjects(ben) == [YOUR_TURN]


def queries_on_notices(game, user, *actions):
    with CaptureQueriesContext(connection) as queries:
        do(game, user, *actions)
    tables = ("games_turnreminder", "games_notice", "games_inbox", "games_device", "emailaddress")
    return [query for query in queries if any(table in query["sql"] for table in tables)]


@pytest.mark.parametrize(("pace", "writes"), [("3d", 1), ("30s", 0)])
def test_a_move_costs_no_query_and_a_slow_turn_costs_one(mail, ann, ben, pace, writes):
    game = seen_game(ann, ben, pace=pace)
    assert queries_on_notices(game, ann, "lift") == []
    assert len(queries_on_notices(game, ann, "own")) == writes


def test_a_finished_game_leaves_nothing_behind(mail, wait, ann, ben):
    game = seen_game(ann, ben)
    do(game, ann, "lift", "own")
    play_rightly(game)
    look(game, ann, ben)
    wait(minutes=3)
    assert Game.objects.get().ended_at
    assert (TurnReminder.objects.count(), Notice.objects.count()) == (0, 0)


def test_an_idle_job_makes_one_query(db, django_assert_num_queries):
    for job in (reminders.look_at_due, mail.send_letters, sender.send_mail, sender.send_pushes):
        with django_assert_num_queries(1):
            job()


def test_several_warnings_are_titled_as_warnings(mail, wait, ann, ben):
    for _ in range(4):
        look(turn_of(ben, after=ann), ben)

    wait(hours=54)

    assert mail.subjects(ben) == ["Time is running out in 4 games"]
