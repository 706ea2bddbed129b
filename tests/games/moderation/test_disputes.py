import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games import jobs
from games.circles import members
from games.models import Dispute, Game, moderators
from games.moderation import disputes
from games.words import Refused
from tests.support.tables import begin, do, play_rightly, stack

FORM = {"ground": "slip", "statement": "My thumb slipped."}


def page_of(game):
    return f"/games/{game.pk}/calls/0/dispute/"


def test_only_the_zouaved_player_is_offered_a_dispute(client_of, called, ann, ben):
    assertContains(client_of(ann).get(called.get_absolute_url()), page_of(called))
    assertNotContains(client_of(ben).get(called.get_absolute_url()), page_of(called))
    assert client_of(ben).post(page_of(called), FORM).status_code == 403
    assert client_of(ann).get(f"/games/{called.pk}/calls/1/dispute/").status_code == 404


def test_the_others_are_told_and_may_each_add_one_statement(client_of, called, ann, ben):
    client_of(ann).post(page_of(called), FORM)
    client = client_of(ben)

    assertContains(client.get(called.get_absolute_url()), "disputes a call")
    client.post(page_of(called), {"statement": "It did not."})
    again = client.post(page_of(called), {"statement": "Really."})

    assertContains(again, "made your statement already")
    assert [s.text for s in Dispute.objects.get().statements.all()] == [
        "My thumb slipped.",
        "It did not.",
    ]
    assert do(called, ben, "lift").view.held  # the game does not wait


def test_a_windows_line_end_is_one_character(client_of, called, ann):
    client_of(ann).post(page_of(called), FORM | {"statement": "a\r\n" * 249 + "ab"})

    assert len(Dispute.objects.get().statements.get().text) == 500


def test_a_statement_that_is_too_long_is_kept_for_cutting(client_of, called, ann):
    page = client_of(ann).post(page_of(called), FORM | {"statement": "x" * 501})

    assertContains(page, "at most 500")
    assertContains(page, "x" * 501)


def test_a_dispute_can_be_withdrawn_but_not_raised_again(client_of, case, ann, ben):
    withdraw = f"/games/{case.game_id}/calls/0/withdraw/"
    assertContains(client_of(ben).post(withdraw, follow=True), "Only the player who raised")

    client_of(ann).post(withdraw)

    assert Dispute.objects.get().state == "withdrawn"
    with pytest.raises(Refused, match="only once"):
        disputes.dispute_call(case.game_id, 0, ann, **FORM)


@pytest.mark.parametrize(("days", "cases"), [(7, 1), (7.01, 0)])
def test_disputes_close_seven_days_after_the_end(client_of, called, time, ann, days, cases):
    play_rightly(called)
    time.passes(days=days)

    client_of(ann).post(page_of(called), FORM)

    assert Dispute.objects.count() == cases


def test_a_player_may_have_three_disputes_open(ann, ben):
    games = [begin(ann, ben, deck=stack("5S", "6H", "")) for _ in range(4)]
    for game in games:
        do(game, ann, "lift", "own")
        do(game, ben, "call")
    cases = [disputes.dispute_call(game.pk, 0, ann, **FORM) for game in games[:3]]

    with pytest.raises(Refused, match="3 disputes open"):
        disputes.dispute_call(games[3].pk, 0, ann, **FORM)
    disputes.withdraw(cases[0], ann)
    assert disputes.dispute_call(games[3].pk, 0, ann, **FORM).is_open


def test_a_case_lapses_after_14_days_of_the_site_being_up(case, time):
    time.passes(days=13)
    time.passes_with_the_site_down(days=5)
    jobs.tidy_up()
    assert Dispute.objects.get().is_open

    time.passes(days=1)
    jobs.tidy_up()
    assert Dispute.objects.get().state == "lapsed"


def test_the_form_says_when_no_moderator_is_free(client_of, called, ann, cy, mona):
    assertNotContains(client_of(ann).get(page_of(called)), "No moderator is free")

    moderators.dismiss(mona)
    moderators.appoint(cy)

    assertContains(client_of(ann).get(page_of(called)), "No moderator is free")


@pytest.mark.parametrize("page", ["calls/0/dispute/", "report/"])
def test_players_hear_before_and_after_that_every_moderator_is_in_their_circle(
    client_of, called, ann, mona, page
):
    Game.objects.update(circle=members.create(mona, "The Family"))
    client, address = client_of(ann), called.get_absolute_url() + page

    before, after = client.get(address), client.post(address, FORM, follow=True)

    assert Dispute.objects.get().is_open
    for reply in (before, after):
        assert "no moderator is free" in reply.text.lower()
        for promise in ("waiting for a moderator", "moderator will", "with the moderators"):
            assertNotContains(reply, promise)


@pytest.mark.parametrize("page", ["calls/0/dispute/", "report/"])
def test_a_form_that_is_sent_twice_gets_the_same_answer(client_of, called, ann, page):
    client, address = client_of(ann), called.get_absolute_url() + page

    first, second = (client.post(address, FORM) for _ in range(2))

    assert second.get("Location") == first["Location"]
    assert Dispute.objects.get().statements.count() == 1


def test_withdrawing_twice_is_no_error(client_of, case, ann):
    client, withdraw = client_of(ann), f"/games/{case.game_id}/calls/0/withdraw/"

    for _ in range(2):
        assertContains(client.post(withdraw, follow=True), "Your dispute is withdrawn.")


@pytest.mark.parametrize(
    ("state", "ruling", "outcome", "refusal"),
    [
        ("ruled", "uphold", "Ruling: uphold.", "it is ruled."),
        ("ruled", "overturn", "Ruling: overturn.", "it is ruled."),
        ("ruled", "void", "Ruling: void.", "it is ruled."),
        ("withdrawn", "", "This dispute is withdrawn.", "it is withdrawn."),
        ("lapsed", "", "This dispute is lapsed.", "it is lapsed."),
        ("closed", "", "This dispute is closed by a void.", "it is closed by a void."),
    ],
)
def test_a_closed_dispute_says_how_it_ended_and_takes_no_statement(
    client_of, case, ben, state, ruling, outcome, refusal
):
    Dispute.objects.update(state=state, ruling=ruling, reason="So.")

    page = client_of(ben).post(page_of(case.game), {"statement": "I saw it."})

    assertContains(page, outcome)
    assertContains(page, f"This case is no longer open: {refusal}")
