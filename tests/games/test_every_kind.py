"""What cuts across the kinds of game, on each of them, with a player's page open and closed."""

import pytest

from games.models import Seat
from games.moderation import disputes, reports, rulings, sanctions
from games.play import taps
from games.players import blocks, counting, personal_data
from games.players.progress import Report
from games.words import Refused
from tests.games.daily.scenes import play_out
from tests.support.clocks import do_what_is_due
from tests.support.tables import do, fez_wearers, read, watch


def is_told(page, *news):
    """An open page leaves no news. Otherwise it waits at home until the table is opened."""

    def of_the_game():
        return [item for item in page.news() if "“The Club”" not in item]

    assert of_the_game() == ([] if page.is_open else list(news))
    page.table()
    assert of_the_game() == []


def news_of_a_walkover(game, loser):
    if game.listed:
        return f"{loser} never played a card The game is over, and you lose nothing. Look again"
    return f"Play has ended in your game with {loser} You win, and {loser} is ZOUAVED."


def catch(any_game):
    do(any_game.game, any_game.player, "lift", "own")
    if any_game.game.glance:
        watch(any_game.game, any_game.rival)
    do(any_game.game, any_game.rival, "call")


def record_of(user):
    """A profile says the same before its games have been counted as after."""
    before = Report(user).totals()
    counting.count_due()
    assert Report(user).totals() == before
    return before["games"], before["wins"], before["last"]


def test_an_ending_is_one_result_wherever_it_is_read(any_game, page_of):
    game, player, rival = any_game
    page = page_of(player)

    if not rival:
        play_out(game, player)
        is_told(page)
        assert 'data-fate="won"' in page.table()
        assert record_of(player) == (0, 0, 0)  # a daily deal is apart from the games
        return
    taps.leave(game, rival.pk)

    result = f"You win, and {rival} is ZOUAVED."
    is_told(page, news_of_a_walkover(game, rival))
    assert result in page.words()
    assert "Won ·" in page.client.get("/").text
    assert (record_of(player), record_of(rival)) == ((1, 1, 0), (1, 0, 1))
    assert game.circle is None or fez_wearers(game.circle) == {rival.pk}


@pytest.mark.parametrize("is_over", [False, True])
def test_a_void_takes_the_whole_game_and_gives_its_reason(any_game, page_of, mona, is_over):
    game, player, rival = any_game
    if not rival:
        with pytest.raises(Refused, match="played alone"):
            reports.file(game, player, "Unfair.")
        return
    if is_over:
        taps.leave(game, rival.pk)
        counting.count_due()
    page = page_of(player)

    last = game.all_deals().latest("deal_number")
    rulings.rule(reports.file(last, rival, "Unfair."), mona, "void", "So it was.")

    told = f"A moderator voided your game with {rival} The reason given: “So it was.”"
    is_told(page, told)
    assert "A moderator voided this game. It has no result." in page.words()
    assert "So it was." in page.words()
    assert not game.all_deals().exclude(void=True, status="over")
    assert not Seat.objects.with_a_result()
    assert record_of(player) == record_of(rival) == (0, 0, 0)
    assert game.circle is None or fez_wearers(game.circle) == set()


@pytest.mark.parametrize(("ruling", "done"), [("overturn", "overturned"), ("uphold", "upheld")])
def test_a_dispute_and_its_ruling_reach_the_caller(any_game, page_of, mona, ruling, done):
    game, player, rival = any_game
    if not rival:
        assert not read(game).seats[0].may_dispute
        return
    catch(any_game)
    page = page_of(rival)

    case = disputes.dispute_call(game.pk, 0, player, "slip", "My thumb.")
    assert len(page.news()) == (not page.is_open)
    assert f"{player} disputes a call." in page.words()
    rulings.rule(case, mona, ruling, "So be it.")

    headline = f"A moderator {done} the disputed call in your game with {player}"
    is_told(page, f"{headline} {game.labelled('The reason given: “So be it.”')}")
    assert f"A moderator {done} the call on {player}: “So be it.”" in page.words()


def test_a_lapse_is_explained(any_game, page_of, time):
    game, player, _ = any_game
    page = page_of(player)
    do(game, player, "lift")

    time.passes(seconds=(read(game).game.due_at - read(game).game.moved_at).total_seconds())

    if not game.kind.has_clock:
        assert "Nobody moved for a day, so this game ended with no result." in page.words()
        return
    laid = "Your time ran out, so the clock laid your card down."
    assert any(game.labelled(laid) in item for item in page.news()) == (not page.is_open)
    assert laid in page.words()
    assert not any(game.labelled(laid) in item for item in page.news())


def test_a_catch_is_told_with_its_caller(any_game, page_of):
    game, player, rival = any_game
    page = page_of(player)
    if not rival:
        play_out(game, player, calls=lambda table: True)  # falsely, too
        is_told(page)
        return

    catch(any_game)

    caught = game.labelled(f"{rival} caught you.")
    is_told(page, f"You were caught in your game with {rival} {caught}")
    assert f"{rival} calls “Zouave!”" in page.words()


@pytest.mark.parametrize("goes", ["deleted", "suspended"])
def test_whoever_goes_leaves_every_deal_and_is_offered_to_nobody(any_game, page_of, mona, goes):
    game, player, rival = any_game
    page = rival and page_of(rival)

    if goes == "deleted":
        personal_data.delete(player)
    else:
        sanctions.suspend(player, mona, "Rude.")
    do_what_is_due()

    assert not game.all_deals().filter(ended_at=None)
    assert not player.seats.filter(left=False)
    assert not player.runs.finished()
    if page:
        result = f"You win, and {player} is ZOUAVED."
        is_told(page, news_of_a_walkover(game, player))
        assert result in page.words()
        assert 'id="rematch"' not in page.table()
        assert 'id="make-circle"' not in page.table()


def test_a_block_stops_no_game_but_takes_away_its_rematch(any_game, page_of, cy):
    game, player, rival = any_game
    page = page_of(player)
    blocks.block(rival or cy, player)

    do(game, player, "lift")
    assert 'data-pile="hand" data-card' in " ".join(page.table().split())
    taps.leave(game, player.pk)

    assert 'data-status="over"' in page.table()
    assert 'id="rematch"' not in page.table()
    assert 'id="make-circle"' not in page.table()
    blocks.unblock(rival or cy, player)
    assert ('id="rematch"' in page.table()) == bool(rival)


def test_the_queries_for_some_kinds_agree_with_their_entries(any_game):
    game = any_game.game

    assert game.seats.on_record().exists() == game.kind.is_on_record
    assert game.all_deals().with_movable_deadline().exists() != game.kind.ends_at_its_deadline
