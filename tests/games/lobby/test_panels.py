"""What the panels round a table say and offer is true for whoever sees them."""

import re

from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.circles import members, rounds
from tests.support.site import attribute
from tests.support.tables import begin, do, play_rightly


def test_a_player_who_is_out_is_not_offered_leave(client_of, ann, ben, cy):
    game = begin(ann, ben, cy)
    address = game.get_absolute_url()
    before = {user: client_of(user).get(address).text for user in (ann, ben, cy)}

    table = play_rightly(game, until=lambda table: table.position.out)

    out, still_in = table.seats[table.position.out[0]].user, table.to_play.user
    assertContains(client_of(still_in).get(address), "Leave the game")
    assertNotContains(page := client_of(out).get(address), "Leave the game")
    assert attribute(page.text, "seating") != attribute(before[out], "seating")  # an open page asks
    assertRedirects(client_of(out).get(f"{address}leave/"), address)


def test_only_a_member_is_offered_the_way_to_the_circle(client_of, ann, ben):
    circle = members.create(ann, "Us")
    members.join(circle, ben)
    rounds.deal(circle, ann, 1)
    do(game := circle.games.get(), ann, "leave")

    members.remove(circle, ann, ben)

    pages = [client_of(user).get(game.get_absolute_url()).text for user in (ann, ben)]
    assert [len(re.findall(f"/games/{game.pk}/circle/", page)) for page in pages] == [2, 0]
