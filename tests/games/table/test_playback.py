import html
import re

from tests.support.site import attribute
from tests.support.tables import begin, do, play_rightly, stack


def captions(page):
    return [html.unescape(text) for text in re.findall(r'data-caption="([^"]*)"', page)]


def marked(page, mark):
    return re.findall(rf'class="pile[^"]* {mark}" data-place="([^"]+)"', page)


def test_a_call_lights_the_card_and_where_it_belonged_and_speaks_to_each(
    called, client_of, ann, ben, cy
):
    pages = [client_of(u).get(f"{called.get_absolute_url()}again/2/").text for u in (ann, ben, cy)]

    belonged = "The 6 belonged on the table's 5."
    assert [captions(page) for page in pages] == [
        [f"Ben calls you out. {belonged}", "You are caught! You take a card from each player."],
        [f"You call Ann out. {belonged}", "Ann is caught! Ann takes a card from each player."],
        [f"Ben calls Ann out. {belonged}", "Ann is caught! Ann takes a card from each player."],
    ]
    for page in pages:
        assert (marked(page, "wrong"), marked(page, "belonged")) == (["second:0"], ["table:0"])
        assert len(re.findall(r'data-source="first:\d" data-target="first:0"', page)) == 2


def test_the_victim_is_shown_the_call_on_their_return(called, client_of, ann):
    page = client_of(ann).get(called.get_absolute_url()).text

    assert captions(page[page.index('id="missed"') :])[0].startswith("Ben calls you out.")


def test_a_false_call_shows_that_the_card_was_right(client_of, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "2H", "AC"))
    do(game, ann, "lift", "own")
    do(game, ben, "call")

    page = client_of(ben).get(f"{game.get_absolute_url()}again/2/").text

    assert (marked(page, "right"), marked(page, "wrong")) == (["second:0"], [])
    assert captions(page)[1].startswith("You are caught by your own call!")


def test_a_long_absence_is_played_from_the_start_of_a_late_turn(client, ann, ben):
    game = begin(ann, ben, deck_size=52, listed=True)
    play_rightly(game, until=lambda table: table.game.version > 80)

    shown = captions(client.get(f"{game.get_absolute_url()}again/0/").text)

    assert 20 < len(shown) <= 30
    assert " lifts " in shown[0] or " turns " in shown[0]


def test_the_ending_differs_for_the_winner_the_loser_and_the_rest(called, client, client_of):
    table = play_rightly(called)
    clients = [client_of(table.seats[number].user) for number in table.view.order] + [client]

    pages = [one.get(called.get_absolute_url()).text for one in clients]

    assert [re.search(r'data-fate="(\w+)"', page)[1] for page in pages] == [
        *("won", "seen", "lost", "seen")
    ]
    assert ['id="rematch"' in page for page in pages] == [True, True, True, False]
    assert {attribute(page, "status") for page in pages} == {"over"}
