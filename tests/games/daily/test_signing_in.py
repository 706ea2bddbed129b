"""What becomes of a guest's run when they take a name."""

from django.db import transaction
from django.test import Client

from games.daily import ranking, runs, sharing
from games.models import Run
from games.players import guests, personal_data
from tests.support.locking import wait_until_we_hold_someone_up
from tests.support.tables import PASSWORD, do, read
from zouave_site.accounts.models import User

from .scenes import play_run


def sign_in(client, user):
    login = {"login": user.username, "password": PASSWORD}
    return client.post("/accounts/login/", login, follow=True)


def test_a_run_with_no_card_gives_way_and_a_shared_link_lives_on(client_of, time, guest, ann):
    on_the_laptop = runs.begin_or_resume(ann).game
    finished = play_run(guest)
    sharing.share(finished)

    sign_in(client_of(guest), ann)

    run = ann.runs.get()
    assert (run.pk, ranking.rank_of(run)) == (finished.pk, 1)
    assert runs.begin_or_resume(ann) == run
    assert "Ann" in Client().get(f"/r/{finished.share_token}/").text
    assert not read(on_the_laptop).is_playing
    assert "left unfinished" in client_of(ann).get(on_the_laptop.get_absolute_url()).text


def test_where_both_have_cards_the_accounts_stands_and_they_are_told(client_of, time, guest, ann):
    own = runs.begin_or_resume(ann)
    do(own.game, ann, "lift", "own")
    play_run(guest)
    phone = client_of(guest)
    assert "the one that you played here is deleted" in phone.get("/accounts/login/").text

    assert "had begun the deal of 1 March, so that try stands" in sign_in(phone, ann).text

    assert Run.objects.get() == own


def test_signing_up_ranks_a_run_unless_its_date_has_closed(time, guest, ann):
    closed = play_run(guest)
    time.passes(days=2)
    friends = play_run(ann)
    sharing.share(friends)
    sharing.take_up(guest, friends)
    play_run(guest)
    assert ranking.of_people_known_to(ann, ann.today) is None

    guests.sign_up(guest.pk, User(username="Gus"))

    known = ranking.of_people_known_to(ann, ann.today).usual
    assert {row.run.user.username for row in known} == {"Ann", "Gus"}
    assert ranking.of_everyone(closed.date).usual == []


def test_a_link_whose_owner_has_just_been_deleted_still_begins_the_deal(transactional_db, ann, ben):
    shared = play_run(ann)
    personal_data.delete(ann)

    sharing.take_up(ben, shared)

    assert ben.runs.get().challenge is None


def test_taking_up_a_link_waits_for_a_deletion_that_is_under_way(elsewhere, ann, ben):
    shared = play_run(ann)
    with transaction.atomic():
        personal_data.delete(ann)
        taking_up = elsewhere(sharing.take_up, ben, shared)
        wait_until_we_hold_someone_up()

    taking_up.result()
    assert ben.runs.get().challenge is None
