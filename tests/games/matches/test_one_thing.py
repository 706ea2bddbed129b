"""To its players a match is one game: one row, one visit, one talk and one ending."""

import html
import re
from itertools import zip_longest
from unittest import mock

import pytest

from games.home import flow
from games.models import Message
from games.moderation import evidence, reports
from games.notices import news
from games.play import taps, writer
from tests.support.tables import (
    GLANCE,
    begin,
    begin_match,
    do,
    play_rightly,
    read,
    short_deck,
    stack,
)

HARMLESS = stack("3C", "7H", "7S")


def rows(page):
    return re.findall(r'<li id="game-\w+">.*?</a>', page.text, re.DOTALL)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>|[\u2068\u2069]", " ", markup)).split())


def part(page, element, name):
    return words(re.search(rf'<{element} [^>]*id="{name}".*?</{element}>', page.text, re.DOTALL)[0])


def after(client, game):
    return client.get(f"/games/next/?after={game.pk}").url


def lose(deal, *losers):
    """The first to leave is the last in the order."""
    for loser in losers:
        do(deal, loser, "leave")


def test_home_has_one_row_and_counts_one_turn_until_the_last_deal_ends(client_of, ann, ben):
    first, second, third = begin_match(ann, ben, deck=short_deck())
    client = client_of(ann)
    assert len(rows(client.get("/"))) == 1
    assert "1 turn is waiting" in client.get("/").text

    play_rightly(first)
    play_rightly(third)
    (row,) = rows(client.get("/"))
    assert second.get_absolute_url() in row
    assert "Finished games" not in client.get("/").text

    play_rightly(second)
    assert len(rows(client.get("/"))) == len(rows(client.get("/players/Ben/"))) == 1


def test_each_deal_says_which_it_is_and_how_the_others_stand(client_of, ann, ben):
    first, second, third = begin_match(ann, ben, deck=stack("3C", "4H 5H 6H AS", "AC"))
    do(third, ann, "lift", "table:0", "table:0", "table:0", "own")
    lose(first, ann)

    page = client_of(ben).get(second.get_absolute_url())

    assert part(page, "ol", "deals") == (
        "1 Deal 1 of 3: You won Deal 2 of 3 3 Deal 3 of 3, your turn: Ann leads"
    )
    assert 'data-deal="2"' in page.text
    assert "● Your turn · Deal 2 of 3" in page.text


def test_the_other_deals_tell_nothing_of_a_veiled_turn(client_of, ann, ben):
    _, second, third = begin_match(ann, ben, deck=stack("3C", "4H 5H 6H AS", "AC"), **GLANCE)
    do(third, ann, "lift", "table:0", "table:0", "table:0", "own")

    page = client_of(ben).get(second.get_absolute_url())

    assert part(page, "ol", "deals").endswith("Deal 3 of 3, your turn: Tied")


def test_a_lead_that_two_others_share_is_no_tie_for_the_player_who_is_behind(
    client_of, ann, ben, cy
):
    first, second, _ = begin_match(ann, ben, cy, deck=stack("3C", "4H", "AC", "AD"))
    do(first, ann, "lift", "own")
    do(first, ben, "call")

    tabs = [
        part(client_of(user).get(second.get_absolute_url()), "ol", "deals") for user in (ann, cy)
    ]

    assert "Deal 1 of 3: Ben and Cy lead" in tabs[0]
    assert "Deal 1 of 3: Tied" in tabs[1]


def test_a_visit_goes_through_the_match_before_any_other_game(client_of, time, ann, ben, cy):
    flow._note_offer_taken_up(ann)
    first, _, third = begin_match(ann, ben, deck=HARMLESS, pace="1d")
    time.passes(hours=1)
    do(third, ann, "lift", "own")
    do(third, ben, "lift", "own")
    time.passes(minutes=-30)
    other = begin(ann, cy, deck=HARMLESS, pace="1d")  # due between the two deals
    time.passes(hours=2)
    client = client_of(ann)

    assert client.get("/games/next/").url == first.get_absolute_url()
    do(first, ann, "lift", "own")
    assert "Next deal 3 of 3" in part(client.get(first.get_absolute_url()), "div", "onward")
    assert after(client, first) == third.get_absolute_url()
    do(third, ann, "lift", "own")
    assert "Next: Cy 1 game left" in part(client.get(third.get_absolute_url()), "div", "onward")
    assert after(client, third) == other.get_absolute_url()

    done = client.get(after(client, other))
    assert words(done.text).count("You placed") == 1
    assert "Ben You placed 2 cards." in words(done.text)


def test_skipping_every_deal_ends_the_visit(client_of, ann, ben):
    first, _, third = begin_match(ann, ben)
    client = client_of(ann)

    assert after(client, first) == third.get_absolute_url()
    assert after(client, third) == "/games/done/"


def test_a_deal_that_was_passed_is_offered_again_once_the_rival_has_answered(client_of, ann, ben):
    first, _, third = begin_match(ann, ben, deck=HARMLESS)
    client = client_of(ann)
    do(first, ann, "lift", "own")
    after(client, first)
    do(first, ben, "lift", "own")

    assert after(client, third) == first.get_absolute_url()


def test_the_talk_is_the_same_at_every_deal_and_is_read_once(client_of, ann, ben):
    first, second, third = begin_match(ann, ben)
    reply = client_of(ann).post(f"/games/{third.pk}/talk/", {"text": "Three at once!"})
    client = client_of(ben)

    assert reply.url == f"{third.get_absolute_url()}#talk"
    assert Message.objects.get().game == first
    assert "New talk" in rows(client.get("/"))[0]
    assert "Three at once!" in client.get(second.get_absolute_url()).text
    assert "New talk" not in rows(client.get("/"))[0]


def test_a_report_from_any_deal_opens_the_talk_to_the_moderator(client_of, ann, ben, mona):
    _, second, third = begin_match(ann, ben)
    client_of(ann).post(f"/games/{third.pk}/talk/", {"text": "Let me win."})
    message = Message.objects.get()

    case = reports.file(second, ben, "She asked for it.")

    assert evidence.reported_talk(case, mona) == [message]
    assert client_of(ben).get(f"/games/{second.pk}/talk/{message.pk}/report/").status_code == 200


def test_one_deals_end_offers_no_rematch_and_zouaves_nobody(client_of, ann, ben):
    first, *_ = begin_match(ann, ben)
    lose(first, ben)

    page = client_of(ben).get(first.get_absolute_url())

    assert part(page, "p", "prompt") == "Ann wins deal 1 of 3."
    assert "2 deals to go" in page.text
    assert 'id="rematch"' not in page.text
    for address in ("", "log/", "replay/?at=last"):
        assert "ZOUAVED" not in client_of(ben).get(first.get_absolute_url() + address).text


@pytest.mark.parametrize(
    ("leavers", "told", "scores", "row"),
    [
        ("CB BC CB", "You win, and Cy is ZOUAVED.", "You 2 2 2 6 Ben 1 0 1 2 Cy 0 1 0 1", "Won"),
        ("CB AC BA", "A dead heat! Nobody is ZOUAVED.", "You 2 0 1 3 Ben 1 2 0 3", "A dead heat"),
        ("CB CA", "You share the win. Cy is ZOUAVED.", "You 2 1 Void 3 Ben 1 2 Void 3", "Joint"),
        ("CA AC", "Ben wins. You share the last place.", "Ben 2 2 Void 4 You 1 0", "Zouaved"),
        ("CB BC", "You win. Ben and Cy are ZOUAVED.", "You 2 2 Void 4", "Won"),
    ],
)
def test_the_ending_goes_by_rivals_beaten_with_ties_shared(
    client_of, ann, ben, cy, leavers, told, scores, row
):
    """A deal that nobody leaves is void by itself, as it can be in a stored match."""
    deals, players = begin_match(ann, ben, cy), {"A": ann, "B": ben, "C": cy}
    for deal, initials in zip_longest(deals, leavers.split(), fillvalue=""):
        lose(deal, *(players[initial] for initial in initials))
        if not initials:
            with writer.editing(deal.pk) as table:
                table.game.void = True
                writer.finish(table)
    client = client_of(ann)

    for deal in deals:
        page = client.get(deal.get_absolute_url())
        assert part(page, "p", "prompt").replace(" ,", ",") == told
        assert scores in part(page, "table", "scoreboard").replace(" left", "")
        assert 'id="rematch"' in page.text
    assert row in words(rows(client.get("/"))[0])


def test_one_leave_leaves_every_deal_even_from_one_that_is_over(client_of, ann, ben, cy):
    first, *others = begin_match(ann, ben, cy)
    lose(first, ben, cy)
    client = client_of(ann)
    assert "Leave the game" in client.get(first.get_absolute_url()).text
    assert "You leave every deal" in client.get(f"/games/{first.pk}/leave/").text

    client.post(f"/games/{first.pk}/leave/")
    client.post(f"/games/{first.pk}/leave/")

    assert [read(deal).seat_of(ann.pk).left for deal in (first, *others)] == [False, True, True]
    assert "Leave the game" not in client.get(first.get_absolute_url()).text


def test_a_leave_that_is_posted_as_an_action_leaves_every_deal_too(client_of, ann, ben):
    deals = begin_match(ann, ben)

    client_of(ann).post(f"/games/{deals[1].pk}/act/", {"do": "leave", "version": 0})

    assert [read(deal).game.status for deal in deals] == ["over"] * 3


def test_a_leave_that_fails_in_one_deal_is_made_in_none(ann, ben):
    deals = begin_match(ann, ben)

    with mock.patch.object(writer, "leave", side_effect=SystemExit), pytest.raises(SystemExit):
        taps.submit(deals[0].pk, ann.pk, {"do": "leave"}, 0, None)

    assert not ann.seats.filter(left=True)


def test_the_catches_of_a_match_are_one_piece_of_news_that_names_each(client_of, ann, ben):
    first, _, third = begin_match(ann, ben, deck=stack("3C", "4H", "7S"))
    for deal in (first, third):
        do(deal, ann, "lift", "own")
        do(deal, ben, "call")
    client = client_of(ann)

    [item] = news.read(ann).unfolded

    assert item.detail == "Deal 1 of 3: Ben caught you. Deal 3 of 3: Ben caught you."
    client.post("/", {"seen": item.notice.pk})
    assert not ann.notices.filter(kind="zouaved")
