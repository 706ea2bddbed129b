import json
import re

import pytest

from games.circles import members
from games.lobby import dealing, rematches, seating
from games.lobby.notices import Declined
from games.models import Notice
from games.moderation import disputes, reports, rulings, sanctions
from games.moderation.notices import Reinstated
from games.notices import news, reach
from games.play import writer
from games.players import blocks, personal_data
from games.talk import messages
from tests.support.clocks import do_what_is_due
from tests.support.site import TIMEOUT
from tests.support.tables import GLANCE, begin, do, make_user, open_table, stack

from .scenes import got_it, headlines, look, seen_game, turn_of, zouave

ENDED = "Play has ended in your game with Ben"


def ended_by(rival, player):
    game = seen_game(player, rival)
    do(game, rival, "leave")
    return game


@pytest.fixture
def home(client_of, ann):
    return lambda **options: client_of(ann).get("/", **options)


def test_a_player_with_neither_mail_nor_push_reads_their_news_at_home(home, client_of, ann, ben):
    reach.choose(ann, "push", "never")
    ended_by(ben, ann)

    assert headlines(home()) == [ENDED]
    assert "You win, and Ben is ZOUAVED." in home().text
    assert headlines(client_of(ben).get("/")) == []


def test_no_drawing_of_the_page_uses_news_up(home, client_of, wait, ann, ben):
    ended_by(ben, ann)

    client_of(ann).head("/")
    home(headers={"HX-Request": "true"})
    home()
    wait(minutes=3)

    assert headlines(home()) == [ENDED]


def test_following_a_piece_puts_it_away_and_a_second_tap_leads_there_too(home, client_of, ann, ben):
    game = open_table(ann)
    Declined.post(game, ben)
    seen, address = re.search(r'value="(\d+)"\sformaction="(.*?)"', home().text).groups()

    led_to = [client_of(ann).post(address, {"seen": seen})["Location"] for _ in range(2)]

    assert led_to == [game.get_absolute_url()] * 2
    assert headlines(home()) == []


def test_got_it_puts_away_only_what_its_page_showed(home, client_of, ann, ben, cy):
    ended_by(ben, ann)
    old_page = home()
    ended_by(cy, ann)

    client_of(ann).post("/", got_it(old_page))

    assert headlines(home()) == ["Play has ended in your game with Cy"]


def test_nobody_puts_away_anothers_news(home, client, client_of, ann, ben):
    ended_by(ben, ann)

    for other in (client, client_of(ben)):
        assert other.post("/", got_it(home()))["Location"] == "/"

    assert headlines(home()) == [ENDED]


@pytest.mark.parametrize("seen", ["", "x -1 ²", "9" * 40, "1 " * 5000])
def test_a_form_that_makes_no_sense_leads_home(client_of, ann, seen):
    reply = client_of(ann).post("/?next=https://example.org/", {"seen": seen})
    assert reply["Location"] == "/"


def test_what_was_put_away_is_not_mailed(mail, wait, home, client_of, ann, ben):
    ended_by(ben, ann)
    client_of(ann).post("/", got_it(home()))
    wait(minutes=3)
    assert mail.to(ann) == []


def test_what_was_mailed_is_still_shown(mail, wait, home, ann, ben):
    ended_by(ben, ann)
    wait(minutes=3)
    assert mail.subjects(ann) == headlines(home()) == [ENDED]


def test_seeing_the_table_counts_as_seeing_its_news(time, home, client_of, ann, ben, mona):
    game = zouave(ann, ben)
    case = disputes.dispute_call(game.pk, 0, ann, "slip", "Oops.")
    time.passes(minutes=1)
    rulings.rule(case, mona, "uphold", "It stands.")
    time.passes(minutes=1)
    assert headlines(home()) == [
        "A moderator upheld the disputed call in your game with Ben",
        "You were caught in your game with Ben",
    ]

    client_of(ann).get(game.get_absolute_url())

    assert headlines(home()) == []


def test_a_ruling_that_the_table_does_not_show_outlasts_a_visit(time, home, ann, ben, mona):
    game = seen_game(ann, ben)
    rulings.rule(reports.file(game, ann, "Hm."), mona, "dismiss", "Only luck.")
    time.passes(minutes=1)
    look(game, ann)
    assert headlines(home()) == ["A moderator dismissed your report"]


def test_what_the_page_shows_by_itself_is_not_repeated(wait, home, client_of, ann, ben, cy):
    turn_of(ann, after=ben)
    begin(ann, cy)
    last = seen_game(ann, ben)
    do(last, ann, "leave")
    rematches.rematch(last.pk, ben)
    client_of(ben).post(f"{last.get_absolute_url()}circle/")
    wait(days=2, hours=12)

    assert headlines(home()) == []
    assert headlines(client_of(cy).get("/")) == ["Play has begun in your game with Ann"]


def test_the_same_thing_is_told_once_and_put_away_at_once(home, client_of, ann):
    for _ in range(2):
        Reinstated.post(ann)
    assert headlines(home()) == ["Your suspension is lifted"]

    client_of(ann).post("/", got_it(home()))

    assert not ann.notices.exists()


def test_newer_news_pushes_nothing_under_the_fold_of_an_open_page(home, ann):
    def unfolded(page):
        return page.text.partition('id="more-news"')[0].count('<li id="news-')

    for name in ("Ben", "Cy", "Dot", "Eve"):
        ended_by(make_user(name), ann)
    sent_on_redraw = json.loads(re.search(r"hx-vals='(.*?)'", home().text)[1])
    ended_by(make_user("Fay"), ann)

    assert (unfolded(home()), unfolded(home(data=sent_on_redraw))) == (3, 4)
    assert len(headlines(home())) == 5


def test_news_waits_for_months_but_not_for_ever(wait, home, ann, ben):
    ended_by(ben, ann)
    wait(days=300)
    assert headlines(home()) == [ENDED]
    wait(days=66)
    assert not Notice.objects.exists()


def test_news_that_was_seen_at_the_table_is_swept_up(wait, ann, ben):
    game = ended_by(ben, ann)
    wait(minutes=3)
    assert Notice.objects.get().kind == "ended"
    look(game, ann)
    wait(days=1)
    assert not Notice.objects.exists()


def test_older_news_follows_once_a_full_page_is_put_away(home, client_of, monkeypatch, ann, ben):
    ended_by(ben, ann)
    Reinstated.post(ann)
    monkeypatch.setattr(news, "MAX_SHOWN", 1)

    client_of(ann).post("/", got_it(home()))

    assert headlines(home()) == [ENDED]


def test_a_void_takes_the_place_of_its_games_news(home, ann, ben, mona):
    game = zouave(ann, ben)
    do(game, ben, "leave")
    rulings.rule(reports.file(game, ben, "A secret."), mona, "void", "Unfair.")

    assert headlines(home()) == ["A moderator voided your game with Ben"]
    assert "secret" not in home().text


def test_a_report_is_news_to_nobody_but_its_maker(client_of, ann, ben, cy, mona):
    game = seen_game(ann, ben, cy)
    messages.say(game.pk, ben, "Rude words")
    case = reports.file(game.messages.get(), ann, "")
    assert not Notice.objects.filter(medium=Notice.ON_SITE, case=case).exists()

    rulings.rule(case, mona, "hide", "Rude.")

    told = [headlines(client_of(user).get("/")) for user in (ann, ben, cy, mona)]
    assert told == [["A moderator hid what you reported"], [], [], []]


def test_news_is_the_same_whatever_lies_under_the_veil(client_of, ann, ben, cy):
    told = []
    for card in ("7H", "4H"):  # the second is a mistake
        game = begin(ann, ben, cy, deck=stack("3C", card, "7S", "7D"), **GLANCE)
        do(game, ann, "lift", "own")
        told.append([(i.headline, i.detail) for i in news.read(cy).unfolded])
        client_of(cy).post("/", got_it(client_of(cy).get("/")))
    assert told[0] == told[1]


def test_a_block_hides_news_of_the_other_player(home, ann, ben):
    Declined.post(open_table(ann), ben)
    assert headlines(home()) == ["Ben declined your invitation"]
    blocks.block(ann, ben)
    assert headlines(home()) == []


def test_news_keeps_no_name_of_a_deleted_player(wait, home, ann, ben):
    seen_game(ann, ben)
    personal_data.delete(ben)
    wait(minutes=3)

    assert len(headlines(home())) == 1
    assert "Ben" not in home().text


def test_news_for_a_deleted_player_is_swept_up(wait, ann, ben, cy):
    game = seen_game(ann, ben, cy)
    personal_data.delete(cy)
    do_what_is_due()
    do(game, ben, "leave")
    wait(minutes=3)
    assert not cy.notices.exists()


def test_news_waits_out_a_suspension(wait, client_of, ann, ben, mona):
    ended_by(ben, ann)
    sanctions.suspend(ann, mona, "Rude.")
    wait(days=40)
    sanctions.reinstate(ann, mona, "Served.")
    assert ENDED in headlines(client_of(ann).get("/"))


def test_the_download_lists_news_that_waits(ann, ben):
    game = ended_by(ben, ann)
    waiting = json.loads("".join(personal_data.export(ann)))["notices"]["waiting"]
    assert ("site", "ended", game.pk) in [(n["medium"], n["kind"], n["game"]) for n in waiting]


@pytest.mark.parametrize(
    ("because", "host_hears"),
    [("cancelled", []), ("host-gone", []), ("expired", ["Your table was called off"])],
)
def test_a_table_that_is_called_off_is_told_to_whoever_did_not_do_it(
    home, client_of, ann, ben, because, host_hears
):
    game = open_table(ann, seats=3)
    seating.join(game.pk, ben)

    with writer.editing(game.pk) as table:
        dealing.call_off(table, because)

    assert headlines(home()) == host_hears
    assert headlines(client_of(ben).get("/")) == ["The table that Ann opened was called off"]


def test_an_open_home_page_hears_of_news_that_changes_no_game(site, ann, ben, mona):
    case = reports.file(ben, ann, "Rude.")
    desk = f"/admin/games/dispute/{case.pk}/change/"

    with site.visitor(ann).socket("/ws/home/") as socket:
        assert socket.recv(TIMEOUT) == "changed"  # as it says on connecting
        site.visitor(mona).post(desk, ruling="dismiss", reason="It was not.")
        while (word := socket.recv(TIMEOUT)) == "lobby":
            pass

    assert word == "changed"


def test_whoever_raised_a_case_hears_that_it_lapsed(home, case, time, ann, cy):
    reports.file(cy, ann, "Rude.")
    time.passes(days=14)

    disputes.lapse_old_cases()

    told = {"Your report has lapsed", "Your dispute in your game with Ben and Cy has lapsed"}
    assert told <= set(headlines(home()))


def test_nobody_is_asked_for_a_statement_that_they_have_made(client_of, case, ben, cy):
    disputes.add_statement(case, ben, "It was fair.")

    asked = ["add a statement" in client_of(user).get("/").text for user in (ben, cy)]

    assert asked == [False, True]


def test_a_full_live_table_is_among_the_games_that_wait_for_a_player(home, time, ann, ben):
    game = open_table(ann, pace="30s")
    time.passes(minutes=2)
    assert "Play your turn" not in home().text

    seating.join(game.pk, ben)

    assert "Play your turn" in home().text


def test_news_of_a_waiting_table_or_a_removal_goes_once_its_page_is_opened(client_of, ann, ben):
    game, circle, client = open_table(ann, seats=3), members.create(ann, "Us"), client_of(ben)
    seating.join(game.pk, ben), members.join(circle, ben)
    seating.cancel(game.pk, ann), members.remove(circle, ann, ben)
    assert len(headlines(client.get("/"))) == 2

    client.get(game.get_absolute_url()), client.get(circle.get_absolute_url())

    assert headlines(client.get("/")) == []


def test_a_notice_of_a_kind_that_is_gone_is_dropped(client_of, wait, ann):
    Reinstated.post(ann)
    ann.notices.update(kind="forgotten")

    assert 'id="news-' not in client_of(ann).get("/").text
    wait(minutes=1)
    assert not ann.notices.exists()
