import json

import pytest
from django.db import transaction

from games.lobby import rematches, seating
from games.models import Block, Device, Inbox, Notice, moderators
from games.moderation import disputes, reports, rulings, sanctions
from games.notices import reach
from games.players import personal_data
from games.talk import messages
from tests.support.clocks import do_what_is_due
from tests.support.receivers import give_address, text_of
from tests.support.tables import begin, do, make_user

from .scenes import kinds_waiting, look, seen_game, turn_of, zouave


@pytest.fixture
def mona(mona):
    give_address(mona)
    return mona


@pytest.fixture
def disputed(mail, time, mona, ann, ben, cy):
    game = zouave(ann, ben, cy)
    look(game, ann, ben, cy)
    return disputes.dispute_call(game.pk, 0, ann, "slip", "My thumb slipped.")


@pytest.fixture
def report(mail, time, mona, ann, ben, cy):
    return reports.file(seen_game(ann, ben, cy), ann, "They are in league.")


def test_a_player_who_was_zouaved_while_away_is_told_why(mail, wait, ann, ben):
    zouave(ann, ben)
    wait(minutes=3)
    assert mail.subjects(ann) == ["You were caught in your game with Ben"]
    assert "The 4 belonged on the table's 3." in text_of(mail.to(ann)[0])


def test_a_player_who_saw_the_call_is_not_told(mail, wait, ann, ben):
    look(zouave(ann, ben), ann)
    wait(minutes=3)
    assert mail.to(ann) == []


def test_a_notice_is_undone_with_its_event(mail, ann, ben):
    with transaction.atomic():
        zouave(ann, ben)
        assert "zouaved" in kinds_waiting()
        transaction.set_rollback(True)
    assert kinds_waiting() == set()


def test_a_live_game_calls_its_players_within_seconds(mail, wait, ann, ben):
    look(begin(ann, ben, pace="30s"), ben)
    wait(seconds=5)
    assert mail.subjects(ann) == ["Play has begun in your game with Ben"]
    assert mail.to(ben) == []


def test_the_end_of_a_game_is_told_to_those_who_did_not_see_it(mail, wait, ann, ben):
    do(seen_game(ann, ben), ann, "leave")
    wait(minutes=3)
    assert mail.subjects(ben) == ["Play has ended in your game with Ann"]
    assert "You win, and Ann is ZOUAVED." in text_of(mail.to(ben)[0])
    assert mail.to(ann) == []


@pytest.mark.parametrize(
    ("meanwhile", "told"),
    [
        (lambda game, ann, ben: None, ["Ann asks for a rematch"]),
        (lambda game, ann, ben: (seating.join(game.pk, ben), look(game, ben)), []),
        (lambda game, ann, ben: seating.cancel(game.pk, ann), []),
        (lambda game, ann, ben: Block.objects.create(blocker=ben, blocked=ann), []),
    ],
    ids=["open", "taken up", "called off", "blocked"],
)
def test_a_rematch_is_offered_while_it_can_be_taken_up(mail, wait, ann, ben, meanwhile, told):
    last = seen_game(ann, ben)
    do(last, ben, "leave")
    meanwhile(rematches.rematch(last.pk, ann), ann, ben)
    wait(minutes=3)
    assert mail.subjects(ben) == told


def test_a_host_is_told_who_declined_and_that_the_table_is_off(mail, wait, ann, ben):
    last = seen_game(ann, ben)
    do(last, ben, "leave")
    look(last, ann)
    game = rematches.rematch(last.pk, ann)
    seating.get_up(game.pk, ben)
    wait(minutes=3)
    assert mail.subjects(ann) == ["Ben declined your invitation"]
    assert "The table is called off." in text_of(mail.to(ann)[0])


def test_a_player_is_told_that_their_suspension_is_lifted(mail, wait, ann, mona):
    sanctions.suspend(ann, mona, "Rude.")
    sanctions.reinstate(ann, mona, "Served.")
    wait(seconds=1)
    assert mail.subjects(ann) == ["Your suspension is lifted"]


def test_a_dispute_is_told_to_the_other_players_and_the_moderators(
    disputed, mail, wait, client_of, ann, ben, mona
):
    wait(seconds=1)
    assert mail.to(ann) == []
    assert mail.subjects(ben) == ["Ann disputes a call in your game with Ann and Cy"]
    assert mail.subjects(mona) == ["A case waits for a moderator"]
    case_page = f"/admin/games/dispute/{disputed.pk}/change/"
    assert case_page in text_of(mail.to(mona)[0])
    assert client_of(mona).get(case_page).status_code == 200


def test_a_withdrawn_dispute_is_told_to_nobody(disputed, mail, wait, ann):
    disputes.withdraw(disputed, ann)
    wait(seconds=1)
    assert mail.mails == []


def test_a_ruling_is_told_to_the_table_and_its_reason_stays_text(
    disputed, mail, wait, ann, ben, cy, mona
):
    reason = "<a href=//example.org>No</a>\r\nBcc: x@example.org {game}"
    rulings.rule(disputed, mona, "uphold", reason)
    wait(seconds=1)

    assert [len(mail.to(user)) for user in (ann, ben, cy, mona)] == [1, 1, 1, 0]
    [sent] = mail.to(ann)
    assert "upheld" in sent["Subject"]
    assert sent["Bcc"] is None
    assert "<a href=//example.org>No</a>" in text_of(sent)
    assert "&lt;a href=//example.org&gt;No" in text_of(sent, "html")


def test_a_name_reads_the_same_in_a_subject(mail, wait, ben):
    turn_of(ben, after=make_user("Zoë O'Neil"))
    wait(minutes=3)
    assert mail.subjects(ben) == ["Your turn in your game with Zoë O'Neil"]


def test_a_report_is_told_only_to_moderators_who_may_judge_it(mail, wait, mona, ann, ben, cy):
    moderators.appoint(cy)
    game = seen_game(ann, ben, cy)
    messages.say(game.pk, ben, "Rude words")
    reports.file(game.messages.get(), ann, "")
    wait(seconds=1)
    assert [sent["To"] for sent in mail.mails] == [mona.email]


def test_a_former_moderator_hears_of_no_case(report, mail, wait, mona):
    moderators.dismiss(mona)
    wait(seconds=1)
    assert mail.mails == []


def test_the_ruling_on_a_report_is_told_only_to_the_reporter(report, mail, wait, mona, ann):
    rulings.rule(report, mona, "dismiss", "Only luck.")
    wait(minutes=3)
    assert [sent["To"] for sent in mail.mails] == [ann.email]


def test_a_void_is_told_once_to_the_table_without_the_report(report, mail, wait, mona, ann, ben):
    rulings.rule(report, mona, "void", "It was not a fair game.")
    wait(seconds=1)
    wait(minutes=3)

    assert len(mail.mails) == 3
    assert mail.subjects(ben) == ["A moderator voided your game with Ann and Cy"]
    assert "report" not in text_of(mail.to(ben)[0])
    assert "league" not in text_of(mail.to(ben)[0])


def test_a_suspended_player_gets_nothing(mail, service, wait, client_of, mona, ann, ben):
    phone = service.phone().subscribe(client_of(ann))
    zouave(ann, ben)
    sanctions.suspend(ann, mona, "Rude.")
    do_what_is_due()
    wait(minutes=3)
    assert (mail.to(ann), phone.requests) == ([], [])
    assert not ann.notices.exclude(medium=Notice.ON_SITE).exists()


def test_a_players_data_has_their_choices_and_devices_but_no_key(service, client_of, ann):
    client = client_of(ann)
    phone = service.phone().subscribe(client)
    reach.choose(ann, "mail", "never")

    download = client.get("/accounts/data.json").getvalue().decode()

    notices = json.loads(download)["notices"]
    assert notices["how_often"] == {"mail": "never", "push": "at_once"}
    assert [device["endpoint"] for device in notices["devices"]] == [phone.subscription["endpoint"]]
    assert phone.subscription["auth"] not in download
    assert client.session.session_key not in download


def test_deleting_an_account_forgets_its_notices(mail, service, client_of, ann, ben):
    service.phone().subscribe(client_of(ann))
    reach.choose(ann, "mail", "digest")
    ann.letters.create(to=ann.email, subject="Reset your password")
    zouave(ann, ben)

    personal_data.delete(ann)

    assert not any(model.objects.filter(user=ann).exists() for model in (Notice, Inbox, Device))
    assert not ann.letters.exists()
