"""What must not reach a moderator about their own games, or a player from one they blocked."""

import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from pytest_django.asserts import assertContains, assertNotContains

from games.circles import members, rounds
from games.lobby import rematches, seating
from games.models import Dispute, Message, Notice, Statement, moderators
from games.moderation import disputes, reports, rulings
from games.play import writer
from games.players import blocks
from games.talk import messages
from games.words import Refused
from tests.support.tables import begin, do, make_user, open_table, read, rigged, stack, watch

QUEUE = "/admin/games/dispute/"


@pytest.fixture
def root(db):
    return make_user("Root", is_staff=True, is_superuser=True)


@pytest.fixture
def about_root(time, root, ann, mona):
    """Ann has reported a game that the superuser sat in, and another moderator has ruled."""
    report = reports.file(begin(ann, root), ann, "Root cheats.")
    rulings.rule(report, mona, "dismiss", "Thank you for reporting Root.")
    return report


def test_earlier_cases_leave_out_the_moderators_own_games(client_of, about_root, case, root, mona):
    page = f"{QUEUE}{case.pk}/change/"

    assertContains(client_of(mona).get(page), "reporting Root")
    assertNotContains(client_of(root).get(page), "reporting Root")


def test_the_audit_trail_leaves_them_out_too(client_of, about_root, case, root, mona):
    rulings.rule(case, mona, "uphold", "Tough luck.")
    client, trail = client_of(root), "/admin/admin/logentry/"
    hidden = LogEntry.objects.get(object_id=about_root.pk)

    assertContains(client.get(trail), "Tough luck.")
    for address in (trail, f"{trail}?q=Thank", f"{trail}{hidden.pk}/change/"):
        assertNotContains(client.get(address, follow=True), "reporting Root")


def test_a_cases_number_does_not_lead_to_its_game(client_of, about_root, root):
    kind = ContentType.objects.get_for_model(Dispute)

    assert client_of(root).get(f"/admin/r/{kind.pk}/{about_root.pk}/").status_code == 404


def test_a_player_cannot_overturn_a_call(called, ann):
    with pytest.raises(Refused, match="Only a moderator"):
        writer.submit(called.pk, ann.pk, {"do": "restore", "call": 0}, called.version)

    assert read(called).position.overturned == set()


def test_whoever_may_rule_is_a_moderator_in_every_way(client_of, called, ann):
    dot = make_user("Dot", is_staff=True)
    dot.user_permissions.add(Permission.objects.get(codename="rule_dispute"))

    case = disputes.dispute_call(called.pk, 0, ann, "slip", "Oops.")

    assert disputes.has_free_moderator(case)
    assert Notice.objects.filter(user=dot, kind="case").exists()
    assertContains(client_of(dot).get(QUEUE), str(case))
    moderators.dismiss(dot)
    assert not dot.user_permissions.exists()


def test_a_blocked_players_statement_does_not_reach_the_blocker(client_of, case, ann, ben, cy):
    blocks.block(ann, ben)
    disputes.add_statement(case, ben, "You oaf.")
    page = f"/games/{case.game_id}/calls/0/dispute/"

    assertNotContains(client_of(ann).get(page), "You oaf.")
    assertContains(client_of(cy).get(page), "You oaf.")


def test_a_statement_can_be_reported_and_hidden(client_of, case, ann, ben, mona):
    disputes.add_statement(case, ben, "You oaf.")
    client, page = client_of(ann), f"/games/{case.game_id}/calls/0/dispute/"
    report = f"/games/{case.game_id}/statements/{Statement.objects.last().pk}/report/"
    assertContains(client.get(page), report)

    client.post(report, {"statement": "Rude."})
    at_the_desk = f"{QUEUE}{Dispute.objects.last().pk}/change/"
    assertContains(client_of(mona).get(at_the_desk), "You oaf.")
    client_of(mona).post(at_the_desk, {"ruling": "hide", "reason": "Be civil."})

    assertNotContains(client.get(page), "You oaf.")


def test_what_a_reporter_wrote_cannot_be_read_by_reporting_it(client_of, called, ann, ben):
    secret = reports.file(called, ann, "Ben cheats.").statements.get()

    page = client_of(ben).get(f"/games/{called.pk}/statements/{secret.pk}/report/")

    assert page.status_code == 404


@pytest.mark.parametrize("blocked", ["before", "after"])
def test_a_blocked_players_rematch_does_not_reach_the_blocker(client_of, ann, ben, cy, blocked):
    game = begin(ann, ben, cy)
    do(game, ann, "leave")
    do(game, cy, "leave")
    if blocked == "before":
        blocks.block(ann, ben)
    rematch = rematches.rematch(game.pk, ben)
    blocks.block(ann, ben)

    assertNotContains(client_of(ann).get(game.get_absolute_url()), "asks for a rematch")
    assertContains(client_of(cy).get(game.get_absolute_url()), "asks for a rematch")
    seating.join(rematch.pk, cy)
    assert read(rematch).is_playing


def test_a_removed_invitee_is_told_and_cannot_sit_down_again(client_of, ann, ben):
    game, client = open_table(ann, seats=3, listed=True), client_of(ben)
    seating.join(game.pk, ben)

    seating.remove(game.pk, ann, ben.seats.get().pk)

    assert ben.notices.filter(kind="removed").exists()
    assertContains(client.get(game.get_absolute_url()), "The host removed you")
    assertNotContains(client.get("/"), game.pk)
    client.post(f"/games/{game.pk}/get-up/")
    assertContains(client.post(f"/games/{game.pk}/join/", follow=True), "cannot sit here again")
    assert read(game).names == ["Ann"]


def report_last_message(client, game):
    client.post(f"/games/{game.pk}/talk/{Message.objects.last().pk}/report/", {"statement": "Rude"})
    return Dispute.objects.last()


def test_a_void_leaves_no_reported_message_unjudged(client_of, called, ann, ben, mona):
    reports = []
    for text in ("You oaf.", "You dolt."):
        messages.say(called.pk, ben, text)
        reports.append(report_last_message(client_of(ann), called))

    rulings.rule(reports[0], mona, "void", "Abuse.")

    assert list(Message.objects.order_by("pk").values_list("hidden", flat=True)) == [True, False]
    assert list(Dispute.objects.open()) == [reports[1]]


def test_hiding_a_message_answers_all_its_reports(client_of, called, ann, ben, cy, mona):
    messages.say(called.pk, ben, "You oaf.")
    first, second = (report_last_message(client_of(player), called) for player in (ann, cy))

    rulings.rule(first, mona, "hide", "Be civil.")

    second.refresh_from_db()
    assert (second.ruling, second.reason) == ("hide", "Be civil.")


@pytest.fixture
def one_of_each(time, ann, ben):
    """Ann's cases against Ben, from their circle and from a game of its round."""
    circle = members.create(ben, "The Family")
    members.join(circle, ann)
    with rigged(stack("5S", "6H", "6D")):
        rounds.deal(circle, ben, 1)
    game = circle.games.get()
    zouaved, caller = (seat.user for seat in read(game).seats)
    do(game, zouaved, "lift", "own")
    watch(game, caller)
    do(game, caller, "call")
    call = disputes.dispute_call(game.pk, 0, zouaved, "slip", "Oops.")
    disputes.add_statement(call, caller, "Ha.")
    messages.say(game.pk, ben, "You oaf.")
    members.say(circle, ben, "You dolt.")
    return {
        "call": call,
        "collusion": reports.file(game, ann, "Hm."),
        "statement": reports.file(ben.statements.get(), ann, "Hm."),
        "message": reports.file(game.messages.get(), ann, "Hm."),
        "circle's message": reports.file(circle.messages.get(), ann, "Hm."),
        "circle": reports.file(circle, ann, "Hm."),
        "player": reports.file(ben, ann, "Hm."),
    }


def may_judge(moderator, cases):
    """By the queue, which must agree with what the players are told."""
    queue = Dispute.objects.for_moderator(moderator.pk)
    queued = {name for name, case in cases.items() if case in queue}
    assert queued == {name for name, case in cases.items() if disputes.has_free_moderator(case)}
    return queued


def test_nobody_judges_a_report_of_someone_whom_they_are_playing(one_of_each, ben, mona):
    members.create(mona, "A circle with no games")
    begin(mona, bot_count=1)
    assert may_judge(mona, one_of_each) == set(one_of_each)

    game = begin(ben, mona)
    assert may_judge(mona, one_of_each) == {"call", "collusion"}

    do(game, ben, "leave")
    assert may_judge(mona, one_of_each) == set(one_of_each)


def test_nobody_judges_a_case_from_a_circle_that_they_have_left(one_of_each, mona):
    members.join(one_of_each["circle"].circle, mona)
    members.leave(one_of_each["circle"].circle, mona)

    assert may_judge(mona, one_of_each) == {"player"}


@pytest.mark.parametrize("party", ["raised_by", "other_party"])
def test_nobody_judges_a_case_that_they_are_party_to(one_of_each, party):
    moderator = getattr(one_of_each["player"], party)
    moderators.appoint(moderator)

    assert may_judge(moderator, one_of_each) == set()


def test_a_report_of_a_player_opens_only_what_they_said_in_the_reporters_sight(
    client_of, time, ann, ben, cy, mona
):
    ours, theirs = begin(ann, ben), begin(ben, cy)
    messages.say(ours.pk, ben, "Said at our table.")
    messages.say(ours.pk, ann, "Said by the reporter.")
    messages.say(theirs.pk, ben, "Said at another table.")
    invitees = {"our": [ann], "a former": [ann], "another": [cy], "the moderator's": [ann, mona]}
    circles = {name: members.create(ben, name) for name in invitees}
    for name, circle in circles.items():
        for invitee in invitees[name]:
            members.join(circle, invitee)
        members.say(circle, ben, f"Said in {name} circle.")
    messages.read(ann.memberships.get(circle=circles["a former"]))
    members.leave(circles["a former"], ann)
    members.say(circles["a former"], ben, "Said once she had left.")
    case = reports.file(ben, ann, "He is rude.")
    time.passes(minutes=1)
    messages.say(ours.pk, ben, "Said after the report.")

    page = client_of(mona).get(f"{QUEUE}{case.pk}/change/").text

    assert re.findall(r"Said (.*?)\.", page) == [
        "at our table",
        "in our circle",
        "in a former circle",
    ]
