import pytest

from games.lobby import rematches, seating
from games.models import Game
from games.play import taps
from games.players import blocks
from games.words import Refused
from tests.support.tables import PASSWORD, do, gather, make_user, play_out_live, read
from zouave_site.accounts.models import User


def names(game):
    return [seat.name for seat in read(game).seats]


def lose(game, *leavers):
    for leaver in leavers:
        do(game, leaver, "leave")


@pytest.mark.parametrize("form", [{"pace": "none"}, {"pace": "none", "seats": 2}, {"kind": "now"}])
def test_together_now_counts_no_heads_and_waits_for_its_host(client_of, ann, ben, cy, form):
    address = client_of(ann).post("/games/new/", form).url
    for user in (ben, cy):
        client_of(user).post(f"{address}join/")
    assert Game.objects.values_list("status", "pace", "deck_size", "listed").get() == (
        "waiting",
        "none",
        52,
        False,
    )

    client_of(ann).post(f"{address}start/")

    assert Game.objects.values_list("status", "seat_count", "deadline").get() == (
        "playing",
        3,
        None,
    )


@pytest.mark.parametrize(
    "form", [{"pace": "30s"}, {"kind": "now", "clock": "on"}, {"kind": "now", "listed": "on"}]
)
def test_the_thirty_second_pace_stays_under_more_and_for_listed_tables(client_of, ann, form):
    client_of(ann).post("/games/new/", form | {"seats": 4})

    assert Game.objects.values_list("pace", "seat_count", "evening").get() == ("30s", 4, None)


@pytest.mark.parametrize(
    ("choice", "why"), [({"listed": "on"}, "needs a clock"), ({"deals": 3}, "played over days")]
)
def test_a_table_with_no_clock_is_unlisted_and_has_one_deal(client_of, ann, choice, why):
    assert why in client_of(ann).post("/games/new/", {"pace": "none", "seats": 2} | choice).text
    assert not Game.objects.exists()


def test_a_guest_cannot_open_one(client_of, guest):
    client_of(guest).post("/games/new/", {"pace": "none", "bots": 16})

    assert not Game.objects.exists()


def test_even_a_full_table_waits_for_its_host(time, ann):
    game = gather(ann, *(make_user(f"Cousin {number}") for number in range(16)))
    time.passes(minutes=1)

    assert read(game).game.status == "waiting"
    with pytest.raises(Refused, match="last seat is taken"):
        seating.join(game.pk, make_user("Latecomer"))


@pytest.mark.parametrize(
    ("name", "password", "seated"),
    [
        ("Dot", "a-new-password", ["Ann", "Dot"]),
        (" ben ", PASSWORD, ["Ann", "Ben"]),
        ("Ben", "not-his-password", ["Ann"]),
    ],
)
def test_the_invitations_one_form_signs_up_or_in(client, time, ann, ben, name, password, seated):
    time.passes(days=9)
    game = gather(ann)
    assert 'name="or_sign_in"' in client.get(game.get_absolute_url()).text
    form = {"next": f"/games/{game.pk}/join/", "or_sign_in": 1, "warm_up": 1}

    reply = client.post("/accounts/signup/", form | {"username": name, "password1": password})

    assert names(game) == seated
    assert reply.get("Location") == (game.get_absolute_url() if len(seated) > 1 else None)
    assert User.objects.filter(name_key="ben").count() == 1


def test_after_a_mistyped_password_the_form_says_so_and_still_signs_in(client, ann, ben):
    form = {"next": f"/games/{gather(ann).pk}/join/", "or_sign_in": 1, "username": "ben"}

    page = client.post("/accounts/signup/", form | {"password1": "mistyped"}).text

    assert "If it is yours, that is not your password" in page
    assert 'name="or_sign_in"' in page
    assert "too short" not in page


def test_nobody_is_timed_until_a_day_without_a_move_ends_it_with_no_result(
    client_of, time, game, ann
):
    do(game, ann, "lift")
    time.passes(hours=23)
    assert read(game).game.version == 1

    time.passes(hours=1)

    table = read(game)
    assert (table.game.status, [seat.place for seat in table.seats]) == ("over", [None] * 3)
    for address in ("", "replay/"):
        page = client_of(ann).get(game.get_absolute_url() + address).text
        assert "Nobody moved for a day" in page
        assert "moderator" not in page
    assert "No result" in client_of(ann).get("/").text


def test_of_two_who_shout_at_once_the_first_counts_and_the_second_is_told(game, ann, ben, cy):
    version = do(game, ann, "lift", "own").game.version
    do(game, cy, "call", version=version)

    with pytest.raises(Refused, match=r"Cy.? called first, so your call cost you nothing"):
        do(game, ben, "call", version=version)

    assert [call.by for call in read(game).position.calls] == [2]


def ask_for_a_stand_in(game, user):
    return taps.seat_stand_in(game.pk, user.pk, read(game).game.version)


def test_the_host_gives_an_absent_players_seat_to_a_stand_in_until_they_are_back(
    client_of, time, game, ann, ben, cy
):
    do(game, ann, "lift", "table:0", "own")
    time.passes(minutes=4)
    with pytest.raises(Refused, match="only the host"):
        ask_for_a_stand_in(game, cy)
    assert 'id="stand-in"' in client_of(ann).get(game.get_absolute_url()).text

    for _ in range(2):
        ask_for_a_stand_in(game, ann)
    while read(game).to_play.user == ben:
        time.passes(seconds=1)

    assert set(game.moves.filter(written__seat=1).values_list("actor", flat=True)) == {"stand-in"}
    client_of(ben).get(game.get_absolute_url())
    assert not any(seat.stand_in for seat in read(game).seats)


def test_anyone_can_do_that_for_the_host_after_two_minutes(time, game, cy):
    time.passes(seconds=119)
    with pytest.raises(Refused, match="a few minutes"):
        ask_for_a_stand_in(game, cy)

    time.passes(seconds=1)

    assert ask_for_a_stand_in(game, cy).seats[0].stand_in


def test_anyone_can_after_five_minutes_in_case_the_host_is_away_too(time, game, ann, cy):
    do(game, ann, "lift", "table:0", "own")

    time.passes(minutes=5)

    assert ask_for_a_stand_in(game, cy).seats[1].stand_in


def test_a_table_with_a_clock_has_no_such_thing(called, ann):
    with pytest.raises(Refused, match="with no clock"):
        ask_for_a_stand_in(called, ann)


def test_one_tap_on_rematch_deals_everyone_again_and_the_score_runs_on(
    client_of, time, game, ann, ben, cy
):
    play_out_live(game, time)
    assert 'id="evening"' not in client_of(ann).get(game.get_absolute_url()).text

    again = rematches.rematch(game.pk, cy)

    assert rematches.rematch(game.pk, ben) == again
    assert (names(again), again.host, again.status) == (["Ben", "Cy", "Ann"], ann, "playing")
    assert (
        f'data-follow="{again.get_absolute_url()}"'
        in client_of(ann).get(game.get_absolute_url()).text
    )
    lose(again, ben, ann)
    score = client_of(ben).get(again.get_absolute_url()).text.partition('id="evening"')[2]
    for user, second_game in ((cy, 2), (ann, 1), (ben, 0)):
        beaten = 3 - user.seats.get(game=game).place + second_game
        assert f"{user.username}</bdi> <strong>{beaten}</strong>" in score


def test_a_rematch_can_wait_for_newcomers(client_of, time, game, ann):
    play_out_live(game, time)

    address = client_of(ann).post(f"/games/{game.pk}/rematch/?gather").url
    client_of(make_user("Dot")).post(f"{address}join/")
    client_of(ann).post(f"{address}start/")

    assert names(Game.objects.get(follows=game, status="playing")) == ["Ben", "Cy", "Ann", "Dot"]


def test_whoever_asks_for_that_is_its_host_if_the_last_one_has_gone(time, game, ben, cy):
    lose(game, cy)
    play_out_live(game, time)
    time.passes(minutes=5)

    assert rematches.rematch(game.pk, ben, at_once=False).host == ben


def test_the_evenings_first_link_leads_a_latecomer_to_the_table_that_waits(
    client, client_of, time, game, ann, ben
):
    first, dot = game.get_absolute_url(), client_of(make_user("Dot"))
    assert "Let others join" in client.get(first).text
    play_out_live(game, time)

    waiting = rematches.rematch(game.pk, ann, at_once=False)
    seating.get_up(waiting.pk, ben)

    assert client.get(first).url == dot.get(first).url == waiting.get_absolute_url()
    assert "Go to the rematch" in client_of(ben).get(first).text


def test_a_rematch_leaves_out_whoever_left_and_keeps_a_blocked_pair_apart(time, ann, ben, cy):
    game = gather(ann, ben, cy, dot := make_user("Dot"), eve := make_user("Eve"))
    seating.start(game.pk, ann, fill=False)
    lose(game, ann)
    play_out_live(game, time)
    blocks.block(dot, ben)

    again = rematches.rematch(game.pk, ben)

    assert (sorted(names(again)), again.host) == (["Ben", "Cy", "Eve"], ben)
    assert eve.seats.count() == 2


def test_a_rematch_on_another_day_only_invites(time, game, ann, ben, cy):
    lose(game, ben, cy)
    time.passes(hours=20)

    again = rematches.rematch(game.pk, ann)

    assert (names(again), again.status, again.invitations.count()) == (["Ann"], "waiting", 2)
    assert again.evening_id not in (None, game.evening_id)
