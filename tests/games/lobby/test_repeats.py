"""The lobby's forms, sent twice or from a page that has grown old."""

import re
from html import unescape

import pytest
from django.contrib.messages import get_messages
from pytest_django.asserts import assertContains

from games.lobby import opening, rematches, seating
from games.models import Game, Notice, Status
from games.moderation import sanctions
from games.players import blocks, personal_data, preferences
from games.words import Refused
from tests.support.tables import GLANCE, begin, do, open_table, read, rigged
from zouave_site.accounts.models import User

from .test_arrivals import finished


def answer(client, address, **data):
    reply = client.post(address, data)
    return reply.get("Location"), [str(note) for note in get_messages(reply.wsgi_request)]


def button(client, game, pattern):
    page = client.get(game.get_absolute_url()).text
    tag = re.search(rf"<button[^>]*{pattern}[^>]*>", page)[0]
    return unescape(re.search(r'formaction="(.*?)"', tag)[1])


@pytest.fixture
def waiting(ann, ben):
    game = open_table(ann, seats=3)
    seating.join(game.pk, ben)
    return game


@pytest.fixture
def twice(client_of):
    """Send a form twice, where the first reply never arrives."""
    return lambda user, address, **data: [answer(client_of(user), address, **data) for _ in "12"]


@pytest.mark.parametrize(
    ("who", "what", "data"),
    [
        ("Ann", "start", {}),
        ("Ann", "start", {"fill": 1}),
        ("Ann", "cancel", {}),
        ("Ben", "get-up", {}),
        ("Cy", "join", {}),
    ],
)
def test_a_repeat_at_a_waiting_table_gets_the_first_answer(twice, waiting, cy, who, what, data):
    first, second = twice(User.objects.get(username=who), f"/games/{waiting.pk}/{what}/", **data)

    assert first == second
    assert read(waiting).names != ["Ann", "Ben"] or read(waiting).is_playing


@pytest.mark.parametrize("others", [1, 2], ids=["which ends the game", "while others play on"])
def test_leaving_twice_is_leaving_once(twice, ann, ben, cy, others):
    game = begin(ann, *[ben, cy][:others])

    assert twice(ann, f"/games/{game.pk}/leave/") == [(game.get_absolute_url(), [])] * 2
    assert read(game).position.left == (0,)


@pytest.mark.parametrize("others", [1, 2], ids=["which calls it off", "which begins it"])
def test_a_rematch_that_is_declined_twice_tells_its_host_once(twice, ann, ben, cy, others):
    game = rematches.rematch(finished(ann, *[ben, cy][:others]).pk, ann)
    if others == 2:
        seating.join(game.pk, cy)

    assert twice(ben, f"/games/{game.pk}/get-up/") == [("/", [])] * 2

    assert read(game).game.status != Status.WAITING
    told = Notice.objects.filter(kind="declined", medium="push")
    assert [(notice.user, notice.about) for notice in told] == [(ann, ben)]


def test_a_host_hears_nothing_of_a_block_or_of_an_invitee_who_was_not_invited(waiting, ann, ben):
    seating.get_up(waiting.pk, ben)
    rematches.rematch(finished(ann, ben).pk, ann)
    blocks.block(ben, ann)

    assert not Notice.objects.filter(kind="declined").exists()


def test_a_stranger_who_gets_up_changes_nothing(waiting, cy):
    before = Game.objects.values().get()

    seating.get_up(waiting.pk, cy)

    assert Game.objects.values().get() == before


@pytest.mark.parametrize("meanwhile", [[], [seating.get_up], [seating.get_up, seating.join]])
def test_an_invitee_is_removed_whatever_they_do_while_the_host_confirms(
    client_of, twice, waiting, ann, ben, meanwhile
):
    remove = button(client_of(ann), waiting, "Remove Ben")
    assertContains(client_of(ann).post(remove, {"ask": 1}), "Remove Ben?")
    for step in meanwhile:
        step(waiting.pk, ben)

    said = ["That player is removed, and cannot sit at this table again."]
    assert twice(ann, remove) == [(waiting.get_absolute_url(), said)] * 2
    with pytest.raises(Refused, match="The host removed you"):
        seating.join(waiting.pk, ben)


def test_an_invitee_who_has_gone_is_not_barred_without_the_question(client_of, waiting, ann, ben):
    remove = button(client_of(ann), waiting, "Remove Ben")
    seating.get_up(waiting.pk, ben)

    assert answer(client_of(ann), remove, ask=1)[1] == ["That player has left the table already."]
    assert not waiting.invitations.exists()


@pytest.mark.parametrize("pattern", ["Remove Ben", 'id="cancel"'])
def test_a_host_is_not_asked_to_confirm_what_it_is_too_late_for(client_of, waiting, ann, pattern):
    address = button(client_of(ann), waiting, pattern)
    seating.start(waiting.pk, ann, fill=False)

    (refusal,) = answer(client_of(ann), address, ask=1)[1]

    assert refusal.startswith("The game has begun")


def test_a_player_who_has_sat_down_is_not_asked_about_extra_time_again(client_of, ann, ben):
    preferences.change(ben, extra_time="triple")
    game = open_table(ann, seats=3, listed=True, **GLANCE)
    seating.join(game.pk, ben)

    assert answer(client_of(ben), f"/games/{game.pk}/join/", ask=1)[0] == game.get_absolute_url()


def test_accepting_a_rematch_that_was_cancelled_does_not_open_another(client_of, ann, ben):
    last = finished(ann, ben)
    rematch = rematches.rematch(last.pk, ann)
    accept = button(client_of(ben), last, 'id="rematch"')
    seating.cancel(rematch.pk, ann)

    assert answer(client_of(ben), accept)[1] == ["This table was called off."]
    assert Game.objects.count() == 2


def test_play_now_leads_to_one_game_until_a_card_is_placed_in_it(time, ann):
    with rigged():
        game = opening.play_now(ann)
    time.passes(seconds=30)
    assert opening.play_now(ann) == game

    do(game, ann, "lift", "own")

    assert opening.play_now(ann) != game


def test_play_now_does_not_lead_to_a_game_with_other_people(ann, ben):
    other = begin(ann, ben, bot_count=1, pace="30s")

    assert opening.play_now(ann) != other


def test_an_invitation_that_is_accepted_between_two_taps_is_one_game(ann, ben):
    finished(ann, ben)
    game = opening.invite(ann, ben)
    seating.join(game.pk, ben)

    assert opening.invite(ann, ben) == game


def test_a_form_whose_table_is_over_opens_one_more_however_often_it_is_sent(twice, ann):
    form = {"seats": 2, "pack": 28, "token": "once"}
    twice(ann, "/games/new/", **form)
    seating.cancel(Game.objects.get().pk, ann)

    first, second = twice(ann, "/games/new/", **form)

    assert first == second
    assert Game.objects.filter(status=Status.WAITING).count() == 1


@pytest.mark.parametrize("how", ["suspended", "deleted"])
def test_a_request_that_crossed_with_the_end_of_its_account_takes_no_seat(waiting, cy, mona, how):
    as_signed_in = User.objects.get(pk=cy.pk)
    if how == "suspended":
        sanctions.suspend(cy, mona, "Cheating.")
    else:
        personal_data.delete(cy)

    with pytest.raises(Refused, match="cannot take a seat"):
        seating.join(waiting.pk, as_signed_in)
