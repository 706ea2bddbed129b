import pytest
from django.db import transaction

from games.lobby import dealing
from games.models import Game, Seat
from games.moderation import sanctions
from games.words import Refused
from tests.support.clocks import do_what_is_due
from tests.support.locking import wait_until_we_hold_someone_up
from tests.support.tables import open_table, read
from zouave_site.accounts.models import User


def test_a_suspension_leaves_a_game_that_was_dealt_while_it_waited(elsewhere, ann, ben, cy, mona):
    with transaction.atomic():
        User.objects.lock(ben)
        seats = [Seat(user=player) for player in (ann, ben, cy)]
        game = dealing.open_dealt(Game(host=ann, deck_size=28), seats)
        suspension = elsewhere(sanctions.suspend, ben, mona, "Rude.")
        wait_until_we_hold_someone_up()
    suspension.result()
    do_what_is_due()

    assert read(game).position.left == (1,)


def test_a_suspension_never_holds_its_player_while_it_waits_for_a_game(elsewhere, ann, ben, mona):
    game = open_table(ann)
    with transaction.atomic():
        Game.objects.select_for_update(no_key=True).get(pk=game.pk)
        with transaction.atomic():
            User.objects.lock(ben)
            suspension = elsewhere(sanctions.suspend, ben, mona, "Rude.")
            wait_until_we_hold_someone_up()
            elsewhere(game.invitations.create, user=ben).result()
            transaction.set_rollback(True)  # This frees the player, and not the game.
        wait_until_we_hold_someone_up()

        assert User.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=ben.pk)
    suspension.result()

    assert not game.invitations.exists()


def test_a_sanction_goes_by_the_player_as_they_are_now(ann, mona, root):
    as_she_was = User.objects.get(pk=ann.pk)
    sanctions.suspend(ann, mona, "Rude.")

    with pytest.raises(Refused, match="suspended already"):
        sanctions.suspend(as_she_was, root, "Very rude.")


def test_a_player_is_told_that_their_suspension_is_lifted(ann, mona):
    sanctions.suspend(ann, mona, "Rude.")

    sanctions.reinstate(ann, mona, "Served.")

    assert ann.notices.filter(kind="reinstated").exists()
