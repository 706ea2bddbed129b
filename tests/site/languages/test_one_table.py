"""People at one table, each in their own language."""

import re
from contextlib import ExitStack

import pytest

from games.models.moderation import StockReason
from games.models.talk import Remark
from games.moderation import disputes, rulings
from games.talk import messages
from tests.support.players import pushed
from tests.support.site import TIMEOUT
from tests.support.tables import begin, do, make_user, stack

JACK_OF_HEARTS = {
    "en": "jack of hearts",
    "fr": "valet de cœur",
    "de": "Herz-Bube",
    "es": "jota de corazones",
}
LIFT = {"en": "Lift", "fr": "Tirer", "de": "Ziehen", "es": "Levantar"}


@pytest.fixture
def players(db):
    return {
        code: make_user(f"Kim {n}", language=code, chose_language=True)
        for n, code in enumerate(LIFT)
    }


@pytest.fixture
def game(players):
    return begin(*players.values(), deck=stack("QS", "JH", "KC", "2C", "3C", size=52))


def languages_in(html):
    return [code for code, name in JACK_OF_HEARTS.items() if name in html]


def test_the_page_the_reply_and_the_push_are_each_in_their_readers_language(site, players, game):
    visitors = {code: site.visitor(user) for code, user in players.items()}
    with ExitStack() as open_:
        sockets = {code: open_.enter_context(v.watch(game)) for code, v in visitors.items()}
        for socket in sockets.values():
            socket.recv(TIMEOUT)

        assert languages_in(visitors["en"].act(game, 0, do="lift").text) == ["en"]

        for code, visitor in visitors.items():
            refused = visitor.act(game, 0, do="lift")
            for html in (
                pushed(sockets[code], 1),
                visitor.get(game.get_absolute_url()).text,
                refused.text,
            ):
                assert languages_in(html) == [code]


def test_watchers_who_share_a_drawing_do_not_share_a_language(site, ann, ben):
    game = begin(ann, ben, deck=stack("QS", "JH", "KC", size=52), listed=True)
    do(game, ann, "lift")
    with ExitStack() as open_:
        for code in (*LIFT, "fr"):
            watcher = site.visitor(**{"Accept-Language": code})

            assert languages_in(open_.enter_context(watcher.watch(game)).recv(TIMEOUT)) == [code]


@pytest.mark.parametrize(("code", "letters"), [("en", "JQK"), ("fr", "VDR"), ("de", "BDK")])
def test_a_court_card_has_its_languages_letter_and_keeps_its_code(
    client_of, players, game, code, letters
):
    do(game, players["en"], "lift", "own")
    do(game, players["fr"], "lift")

    page = client_of(players[code]).get(game.get_absolute_url()).text

    for card, letter in zip(("JH", "QS", "KC"), letters, strict=True):
        drawn = page.partition(f'data-card="{card}"')[2]
        assert re.search(r">([A-Z])<", drawn)[1] == letter


def test_a_stock_remark_is_read_in_the_readers_language_and_typed_words_are_not(
    client_of, players, game
):
    messages.say(game.pk, players["fr"], Remark.WELL_SPOTTED)
    messages.say(game.pk, players["fr"], "Lift")

    said = (
        client_of(players["de"]).get(f"{game.get_absolute_url()}talk/").text.partition("<form")[0]
    )

    assert "Gut gesehen" in said
    assert re.search(r">\s*Lift\s*<", said)


def test_so_is_a_stock_ruling(client_of, players, game, mona):
    do(game, players["en"], "lift", "own")
    do(game, players["fr"], "call")
    case = disputes.dispute_call(game.pk, 0, players["fr"], "ruling", "Mais non.")

    rulings.rule(case, mona, "uphold", StockReason.SLIP.at_the_desk)

    for code, words in (("en", "A slip is a mistake"), ("fr", "Un doigt qui glisse")):
        page = client_of(players[code]).get(case.players_url).text
        assert (words in page, "Mais non." in page) == (True, True)
