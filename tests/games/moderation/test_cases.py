import re
from html import unescape
from io import StringIO

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games import words
from games.lobby import seating
from games.models import Dispute, Game, Message, Move, Seat, moderators
from games.moderation import disputes, reports, rulings, sanctions
from games.table import presence
from games.talk import messages
from games.words import Refused
from tests.support.clocks import do_what_is_due
from tests.support.site import attribute
from tests.support.tables import (
    PASSWORD,
    begin,
    begin_match,
    do,
    make_user,
    open_table,
    play_rightly,
    read,
    stack,
)
from zouave_site.accounts.models import User

QUEUE = "/admin/games/dispute/"


def page_of(case):
    return f"{QUEUE}{case.pk}/change/"


def queued(client, query=""):
    return [int(pk) for pk in re.findall(rf"{QUEUE}(\d+)/change", client.get(QUEUE + query).text)]


def offered(client, case):
    """Each ruling on a case's page, with what it is said to do."""
    found = re.findall(r'name="effect-(\w+)" value="(.*?)"', client.get(page_of(case)).text)
    return {ruling: unescape(effect) for ruling, effect in found}


def card_counts(game):
    position = read(game).position
    return [position.card_count(seat) for seat in position.seats]


@pytest.fixture
def desk(time, client_of, mona):
    return client_of(mona)


@pytest.fixture
def root(db):
    return make_user("Root", is_staff=True, is_superuser=True)


def test_the_command_grants_the_desk_and_no_more(ann):
    call_command("moderator", "ANN", stdout=StringIO())
    assert User.objects.get().get_all_permissions() == {"games.view_dispute", "games.rule_dispute"}

    call_command("moderator", "ann", "--revoke", stdout=StringIO())
    assert (User.objects.get().get_all_permissions(), User.objects.get().is_staff) == (set(), False)


def test_the_queue_is_oldest_first_without_ones_own_games(desk, time, case, ann, ben, mona):
    time.passes(hours=1)
    report = reports.file(case.game, ben, "They are siblings.")
    reports.file(begin(ann, mona), ann, "The moderator cheats.")

    assert queued(desk) == [case.pk, report.pk]
    assertContains(desk.get("/"), '<span class="badge">2</span>')
    assert queued(desk, "?kind__exact=collusion") == queued(desk, "?q=siblings") == [report.pk]
    disputes.withdraw(case, ann)
    assert (queued(desk), queued(desk, "?state=withdrawn")) == ([report.pk], [case.pk])


def test_the_case_page_has_all_that_a_ruling_needs(desk, case):
    page = desk.get(page_of(case))

    assert attribute(page.text, "version") == "1"  # the card is still in hand
    for fact in (
        "<dt>Went on</dt>\n<dd>\ntheir own second pack",
        "<dt>Belonged on</dt>\n<dd>\nthe table&#x27;s 5",
        "The table comes first.",
        "<dt>Lift to placement</dt>\n<dd>\n4.0 seconds",
        "<dt>Placement to call</dt>\n<dd>\n3\xa0hours",
        "did not act",
        "My thumb slipped.",
        "Ann hands a card back to Ben and Cy",
        "A slip is a mistake like any other, so the call stands.</textarea>",
    ):
        assertContains(page, fact)
    assert attribute(desk.get(f"{page_of(case)}?at=3").text, "version") == "3"


@pytest.mark.parametrize(
    ("trouble", "told", "usual"),
    [
        ("none", "no drop seen", "uphold"),
        ("drop", "dropped", "overturn"),
        ("outage", "was down", "overturn"),
    ],
)
def test_a_bad_connection_is_believed_if_the_log_shows_it(
    desk, time, ann, ben, trouble, told, usual
):
    game = begin(ann, ben, deck=stack("5S", "6H", ""), snap=5)
    do(game, ann, "lift")
    if trouble == "outage":
        time.passes_with_the_site_down(seconds=20)
    time.passes(seconds=20)
    if trouble == "drop":
        presence.note_drop(ann.seats.get().pk)
    do(game, ben, "call")

    page = desk.get(page_of(disputes.dispute_call(game.pk, 0, ann, "connection", "A tunnel."))).text

    assert told in page
    assert "placed this card" in page
    assert re.search(r'name="ruling"\svalue="(\w+)"[^>]*\schecked', page)[1] == usual


def test_earlier_rulings_are_on_the_page(desk, case, ann, ben, mona):
    rulings.rule(case, mona, "uphold", "Mind your thumb.")
    play_rightly(case.game, until=lambda table: table.view.open)
    do(case.game, ann, "call")

    page = desk.get(page_of(disputes.dispute_call(case.game_id, 1, ann, "slip", "Again.")))

    assertContains(page, "Mind your thumb.", count=3)  # in the story, and under each player
    assertContains(page, "disputed call, raised by Ann", count=1)
    assertNotContains(page, "against them")
    assertContains(page, "It no longer counts as a false call.")


@pytest.mark.parametrize(
    ("ruling", "reason", "told"),
    [
        ("uphold", " ", "A ruling needs a reason."),
        ("void", "x" * 501, "can have 500 characters, and yours has 501"),
        ("hide", "No.", "does not apply to this case"),
        ("hang", "No.", "Choose one of the rulings."),
    ],
)
def test_a_ruling_needs_a_reason_and_must_suit_the_case(desk, case, ruling, reason, told):
    page = desk.post(page_of(case), {"ruling": ruling, "reason": reason, "ask": 1}, follow=True)

    assertRedirects(page, page_of(case))
    assertContains(page, told)
    assertContains(page, f"{reason}</textarea>")
    assert Dispute.objects.get().is_open


def test_upholding_changes_nothing_and_the_players_see_why(desk, client, case):
    before = read(case.game).position

    assertRedirects(desk.post(page_of(case), {"ruling": "uphold", "reason": "Tough luck."}), QUEUE)

    assert read(case.game).position == before
    for where in ("", "replay/?at=3"):
        assertContains(client.get(case.game.get_absolute_url() + where), "Tough luck.")
    assert LogEntry.objects.get().change_message == "Uphold: Tough luck."


def test_overturning_hands_the_cards_back_at_the_next_lift(case, ann, ben, mona):
    rulings.rule(case, mona, "overturn", "Fair enough.")
    assert card_counts(case.game) == [11, 8, 8]

    do(case.game, ben, "lift")

    assert card_counts(case.game) == [9, 9, 9]
    play_rightly(case.game)
    assert (ann.seats.get().times_zouaved, ben.seats.get().right_calls) == (0, 0)


def test_overturning_after_the_end_strikes_the_call_but_keeps_the_result(case, ann, mona):
    before = play_rightly(case.game)
    assert ann.seats.get().times_zouaved == 1

    rulings.rule(case, mona, "overturn", "Fair enough.")

    assert ann.seats.get().times_zouaved == 0
    assert read(case.game).position == before.position
    assert ann.seats.get().place == before.view.order.index(0) + 1


@pytest.mark.parametrize("finished", [False, True])
def test_voiding_cancels_the_result_and_closes_the_other_cases(client, case, ben, mona, finished):
    game = case.game
    report = reports.file(game, ben, "They are siblings.")
    if finished:
        play_rightly(game)

    rulings.rule(report, mona, "void", "Not a fair game.")

    page = client.get(game.get_absolute_url())
    assert attribute(page.text, "status") == "over"
    assertContains(page, "Not a fair game.")
    assertNotContains(page, "siblings")
    assert Dispute.objects.get(pk=case.pk).state == "closed"
    assert not Seat.objects.filter(place__isnull=False).exists()
    assert client.get(f"/games/{game.pk}/record.json").json()["void"] is True
    with pytest.raises(Refused, match="over"):
        do(game, ben, "lift")


def test_saving_or_skipping_leads_to_the_next_case(desk, time, case, ben):
    time.passes(hours=1)
    report = reports.file(case.game, ben, "Hm.")

    assertRedirects(desk.post(page_of(case), {"skip": 1}), page_of(report))
    ruled = desk.post(page_of(report), {"ruling": "dismiss", "reason": "Nothing here."})
    assertRedirects(ruled, page_of(case))


def test_not_even_a_superuser_rules_on_their_own_game(client_of, case, cy):
    User.objects.filter(pk=cy.pk).update(is_staff=True, is_superuser=True)

    assert client_of(cy).post(page_of(case), {"ruling": "void", "reason": "Ha"}).status_code == 403
    with pytest.raises(Refused, match="sat in"):
        rulings.rule(case, cy, "void", "Ha")


def test_no_admin_page_shows_a_running_games_secrets(client_of, root, case, ben):
    game, client = case.game, client_of(root)
    do(game, ben, "lift", "table:0")  # a misfit that nobody has judged
    buried = read(game).position.layout.seats[2].first[0]

    pages = [f"{page_of(case)}?at=5", f"/admin/games/game/{game.pk}/change/"]
    for page in [*pages, "/admin/games/game/", "/admin/games/seat/", "/admin/games/move/"]:
        for secret in (game.deal.salt, game.deal.deck[:11], words.card_name(buried), "did not fit"):
            assertNotContains(client.get(page), secret)


def test_games_seats_moves_and_players_cannot_be_changed_or_deleted(client_of, root, case, ann):
    client = client_of(root)
    for row in (case.game, Seat.objects.first(), Move.objects.first(), case, ann):
        address = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
        assert client.post(f"{address}{row.pk}/delete/", {"post": "yes"}).status_code == 403
        assert client.get(f"{address}add/").status_code == 403
        client.post(address, {"action": "delete_selected", "_selected_action": row.pk, "post": 1})
        assert type(row).objects.filter(pk=row.pk).exists()
    assert client.post(f"/admin/games/game/{case.game_id}/change/", {"void": 1}).status_code == 403


def test_a_reported_message_comes_with_its_context_and_can_be_hidden(
    desk, client_of, called, ann, ben
):
    messages.say(called.pk, ann, "Good call.")
    messages.say(called.pk, ben, "You oaf.")
    client = client_of(ann)
    client.post(
        f"/games/{called.pk}/talk/{Message.objects.last().pk}/report/", {"statement": "Rude"}
    )
    page = page_of(Dispute.objects.get())

    assertContains(desk.get(page), "Good call.")
    assertNotContains(client_of(ben).get(called.get_absolute_url()), "Rude")
    desk.post(page, {"ruling": "hide", "reason": "Be civil."})

    assertNotContains(client.get(called.get_absolute_url()), "You oaf.")
    assertContains(client.get("/accounts/"), "Be civil.")


def test_a_suspension_ends_sign_ins_games_and_tables(desk, client_of, case, ann, ben, mona):
    client, hosted, visited = client_of(ann), open_table(ann), open_table(ben, seats=3)
    seating.join(visited.pk, ann)

    desk.post(page_of(case), {"sanction": f"suspend:{ann.pk}", "why": "Cheating."})
    do_what_is_due()

    assert read(case.game).position.left == (0,)
    assert Game.objects.get(pk=hosted.pk).was_called_off
    assert read(visited).names == ["Ben"]
    sign_in = {"login": "Ann", "password": PASSWORD}
    assertContains(Client().post("/accounts/login/", sign_in, follow=True), "Cheating.")

    desk.post(page_of(case), {"sanction": f"lift:{ann.pk}", "why": "Served."})

    assert client.get("/accounts/").status_code == 302  # the old sign-in stays ended
    assertRedirects(Client().post("/accounts/login/", sign_in), "/")
    trail = LogEntry.objects.order_by("pk").values_list("user", "change_message")
    assert list(trail) == [(mona.pk, "Suspend: Cheating."), (mona.pk, "Lift suspension: Served.")]


def test_only_a_superuser_suspends_a_moderator(client_of, root, ann, mona):
    moderators.appoint(ann)
    with pytest.raises(Refused, match="Only a superuser"):
        sanctions.suspend(ann, mona, "A rival.")

    sanction = {"sanction": f"suspend:{ann.pk}", "why": "Abuse."}
    client_of(root).post(f"/admin/accounts/user/{ann.pk}/change/", sanction)

    assert not User.objects.get(pk=ann.pk).is_active
    assertContains(client_of(root).get("/admin/admin/logentry/"), "Abuse.")


def test_a_moderator_cannot_win_by_suspending_an_opponent(ann, mona):
    game = begin(ann, mona, listed=True)

    with pytest.raises(Refused, match="playing against Ann"):
        sanctions.suspend(ann, mona, "She is winning.")
    assert read(game).is_playing


def test_a_suspension_keeps_the_ruling_that_is_being_typed(desk, case, ann):
    typed = {"ruling": "overturn", "reason": "Half a tho", "sanction-only": 1}

    page = desk.post(
        page_of(case), typed | {"sanction": f"suspend:{ann.pk}", "why": "Abuse."}, follow=True
    )

    assert not User.objects.get(pk=ann.pk).is_active
    assertContains(page, "Half a tho</textarea>")
    assert re.search(r'name="ruling"\svalue="(\w+)"[^>]*\schecked', page.text)[1] == "overturn"


@pytest.mark.parametrize(("why", "done"), [("Abuse.", True), ("", False)])
def test_a_ruling_and_its_sanction_are_carried_out_together_or_not_at_all(
    desk, case, ann, why, done
):
    both = {"ruling": "uphold", "reason": "No.", "sanction": f"suspend:{ann.pk}", "why": why}

    desk.post(page_of(case), both)

    assert (Dispute.objects.get().is_open, User.objects.get(pk=ann.pk).is_active) == (not done,) * 2


@pytest.mark.parametrize("ruling", [{}, {"ruling": "void", "reason": "Unfair."}])
@pytest.mark.parametrize("sanction", ["suspend", "lift", "rename"])
def test_a_form_that_is_sent_twice_is_carried_out_once_and_gets_the_same_answer(
    desk, case, ann, mona, ruling, sanction
):
    if sanction == "lift":
        sanctions.suspend(ann, mona, "Rude.")
    form = ruling | {"sanction": f"{sanction}:{ann.pk}", "why": "So.", f"name-{ann.pk}": "Ann"}

    def send():
        page = desk.post(page_of(case), form, follow=True)
        told = [(message.level_tag, str(message)) for message in page.context["messages"]]
        return page.redirect_chain, told, LogEntry.objects.count()

    redirects, told, _ = first = send()

    assert redirects
    assert {level for level, _ in told} == {"success"}
    assert send() == first


def test_the_rulings_are_described_afresh_when_a_suspension_ends_the_game(desk, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    do(game, ann, "lift", "own")
    do(game, ben, "call")
    case = disputes.dispute_call(game.pk, 0, ann, "slip", "Oops.")
    assertContains(desk.get(page_of(case)), "The game ends now")

    desk.post(page_of(case), {"sanction": f"suspend:{ben.pk}", "why": "Rude."})
    do_what_is_due()
    page = desk.get(page_of(case))

    assertContains(page, "The game is over, so no card moves")
    assertNotContains(page, "The game ends now")


@pytest.mark.parametrize("ruling", ["overturn", "void"])
def test_a_ruling_is_refused_if_it_would_not_do_what_its_page_said(desk, case, ruling):
    form = {"ruling": ruling, "reason": "Fair.", f"effect-{ruling}": offered(desk, case)[ruling]}
    play_rightly(case.game)

    assertContains(desk.post(page_of(case), form, follow=True), "has changed since you opened")
    assert Dispute.objects.get().is_open

    desk.post(page_of(case), form | {f"effect-{ruling}": offered(desk, case)[ruling]})
    assert Dispute.objects.get().ruling == ruling


def test_a_game_is_voided_only_once(desk, case, ann, ben, mona):
    messages.say(case.game_id, ben, "You oaf.")
    words = reports.file(Message.objects.get(), ann, "Rude.")
    rulings.rule(case, mona, "void", "Unfair.")
    collusion = reports.file(case.game, ben, "And they are siblings.")

    assert list(offered(desk, words)) == ["dismiss", "hide"]
    assert list(offered(desk, collusion)) == ["dismiss", "uphold"]
    with pytest.raises(Refused, match="does not apply"):
        rulings.rule(words, mona, "void", "Again.")


def test_a_table_that_was_called_off_cannot_be_voided(desk, ann, ben):
    game = open_table(ann, seats=3)
    seating.join(game.pk, ben)
    messages.say(game.pk, ben, "You oaf.")
    report = reports.file(Message.objects.get(), ann, "Rude.")
    assert offered(desk, report)["void"] == "The table is called off."

    seating.cancel(game.pk, ann)

    assert "void" not in offered(desk, report)


def test_the_question_before_a_void_is_not_asked_of_a_closed_case(desk, case, root):
    question = desk.post(page_of(case), {"ruling": "void", "reason": "Unfair.", "ask": 1}).url
    assertContains(desk.get(question), "Void the game?")

    rulings.rule(case, root, "uphold", "Tough luck.")

    assertRedirects(desk.get(question), page_of(case))


def test_a_ruling_that_was_left_unfinished_is_marked_when_the_case_comes_back(desk, case):
    assert "that you began here" not in desk.get(page_of(case)).text

    desk.post(page_of(case), {"ruling": "void", "reason": "Cheating.", "ask": 1})

    assert "that you began here" in desk.get(page_of(case)).text


def test_a_case_from_a_match_has_every_deal_and_its_void_says_so(desk, ann, ben):
    first, _, third = begin_match(ann, ben)
    do(first, ben, "leave")
    messages.say(first.pk, ben, "You rotter.")
    case = reports.file(first.messages.get(), ann, "Rude.")
    address = f"/admin/games/dispute/{case.pk}/deals/{third.pk}/"

    assertContains(desk.get(page_of(case)), f'value="{third.pk}"')
    draft = {"deal": third.pk, "ruling": "void", "reason": "Half written"}
    page = desk.post(page_of(case), draft, follow=True)
    assert page.redirect_chain == [(address, 302)]
    assertContains(page, "Half written")
    assertContains(page, f'hx-get="/games/{third.pk}/replay/"')
    assertContains(page, "The game ends now, with no result. All its deals are void.")
    assertContains(page, 'id="sheet"')  # where "The story" leads
    assert desk.get(address.replace(third.pk, begin(ann, ben).pk)).status_code == 404


def test_words_that_have_gone_cannot_be_hidden(desk, ann, ben):
    game = begin(ann, ben)
    messages.say(game.pk, ben, "You rotter.")
    case = reports.file(game.messages.get(), ann, "Rude.")
    assertContains(desk.get(page_of(case)), "Hide the words")

    game.messages.all().delete()

    offered = [option.ruling for option in desk.get(page_of(case)).context["options"]]
    assert offered == ["dismiss", "uphold", "void"]


def test_the_audit_trail_puts_djangos_own_entries_into_words(client_of, root):
    LogEntry.objects.log_actions(root.pk, [root], CHANGE, [{"changed": {"fields": ["Banner"]}}])

    assertContains(client_of(root).get("/admin/admin/logentry/"), "Changed Banner.")
