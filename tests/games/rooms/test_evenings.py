"""What an evening carries from one table to the next."""

import pytest

from games.lobby import rematches, seating
from games.models import Seat
from games.play import taps
from games.table.frames import Frames
from games.words import Refused
from tests.support.pages import in_words
from tests.support.tables import do, make_user, play_out_live, read


def page(client, game):
    return in_words(client.get(game.get_absolute_url()).text)


@pytest.fixture
def over(game, time):
    play_out_live(game, time)
    return game


def test_a_rematch_remembers_who_is_away_and_says_who_hosts_it(client_of, time, game, ann, ben, cy):
    time.passes(minutes=2)
    taps.seat_stand_in(game.pk, ben.pk, 0)
    play_out_live(game, time)

    rematch = rematches.rematch(game.pk, ben)

    assert [seat.name for seat in read(rematch).seats if seat.stand_in] == ["Ann"]
    assert "You are the host now." in page(client_of(ben), rematch)
    assert "Ben is the host now." in page(client_of(cy), rematch)
    assert "Ben is the host now." in page(client_of(ann), rematch)
    assert not Seat.objects.filter(game=rematch, stand_in=True)


def test_a_rematch_with_the_same_host_says_nothing_of_it(client_of, over, ben):
    assert "host now" not in page(client_of(ben), rematches.rematch(over.pk, ben))


def test_a_player_with_a_stand_in_is_not_asked_where_the_card_goes(time, game, ann, ben):
    do(game, ann, "lift")
    time.passes(minutes=2)

    frame = Frames(taps.seat_stand_in(game.pk, ben.pk, 1)).for_user(ann.pk)

    assert "A stand-in is playing for you." in frame
    assert 'class="spot"' not in frame


def test_calling_off_a_table_for_newcomers_leads_back_to_the_evening(client_of, over, ann, ben):
    gathering = rematches.rematch(over.pk, ann, at_once=False).get_absolute_url()

    assert client_of(ann).post(f"{gathering}cancel/").url == over.get_absolute_url()
    assert client_of(ben).get(gathering).url == over.get_absolute_url()
    assert "called off" in client_of(make_user("Dee")).get(gathering).text


def test_a_removal_lasts_for_the_evening(time, waiting, ann, cy):
    seating.remove(waiting.pk, ann, 0, cy)
    seating.start(waiting.pk, ann, fill=False)
    play_out_live(waiting, time)

    gathering = rematches.rematch(waiting.pk, ann, at_once=False)

    with pytest.raises(Refused, match="removed you"):
        seating.join(gathering.pk, cy)
