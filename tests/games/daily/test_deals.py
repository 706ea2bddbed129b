import re
from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.daily import deals, runs
from games.models import Deal, Game, Notice, Seat, TurnReminder
from games.moderation import disputes, reports
from games.play import history
from games.players import holidays, preferences
from games.rules.cards import read_cards
from games.rules.events import Lifted
from games.words import Refused, card_name
from tests.support.tables import do, read, watch

from .scenes import play_run

# Without commits no position is kept, and each action would replay its whole game.
pytestmark = pytest.mark.django_db(transaction=True)


def actions(run):
    return list(run.game.moves.values_list("written", flat=True))


def test_faultless_play_at_the_site_wins_each_days_deal_as_foreseen_with_three_calls(time, ann):
    for _ in range(7):
        foreseen = deals.play_faultlessly(deals.deal_for(ann.today))

        run = play_run(ann)

        table = read(run.game)
        right_calls = [call for call in table.position.calls if call.by == 0 and call.finding]
        assert len(set(table.game.deal.cards)) == 40
        assert [seat.strength for seat in table.seats if seat.is_bot] == ["recruit", "recruit"]
        assert (run.faults, run.place) == (0, 1)
        assert len(right_calls) >= 3
        assert table.position.calls == foreseen.calls
        time.passes(days=1)


def test_the_bots_ignore_who_is_watching_and_never_call_each_other(time, ann, ben):
    def stare(table):
        Seat.objects.update(watching_until=timezone.now() + timedelta(hours=1))

    deals.deal_for(ann.today)
    unwatched = play_run(ann, calls=lambda table: False)
    watched = play_run(ben, calls=lambda table: False, each_step=stare)

    assert actions(watched) == actions(unwatched)
    assert all(call.accused == 0 for call in read(watched.game).position.calls)
    assert len(set(Deal.objects.values_list("salt"))) == 2


def test_today_is_the_players_own_date_or_that_of_a_later_run(time, client_of, ann):
    preferences.change(ann, time_zone="Pacific/Kiritimati")  # noon in UTC is 2 a.m. tomorrow
    client = client_of(ann)
    first = client.post("/today/")["Location"]

    client.post("/accounts/time-zone/", {"time_zone": "America/Lima"})

    assert client.post("/today/")["Location"] == first
    assert ann.runs.get().date == date(2031, 3, 2)


def test_a_run_can_be_put_down_until_its_date_has_ended_everywhere(time, client_of, ann):
    run = runs.begin_or_resume(ann)
    do(run.game, ann, "lift", "own")
    holidays.begin(ann, 5)

    time.passes(hours=23)
    time.passes_with_the_site_down(minutes=59)
    assert "Finish the deal of 1 March" in client_of(ann).get("/").text
    time.passes(minutes=1)

    run.refresh_from_db()
    assert (run.game.status, run.score) == ("over", None)
    assert not Notice.objects.exists()
    assert not TurnReminder.objects.exists()


def test_a_run_ends_at_once_if_a_stall_takes_the_look_that_outlasted_its_date(time, ann):
    game = runs.begin_or_resume(ann).game
    do(game, ann, "lift", "own")
    time.passes(seconds=(read(game).game.deadline - timezone.now()).total_seconds() - 1)
    watch(game, ann)

    time.passes_with_the_site_down(seconds=3)

    assert not read(game).is_playing


def test_a_run_is_unrated_and_takes_no_dispute_report_or_rematch(time, client_of, ann):
    run = play_run(ann, calls=lambda table: True)
    false_call = next(call for call in read(run.game).position.calls if call.zouaved == 0)

    with pytest.raises(Refused, match="takes no disputes"):
        disputes.dispute_call(run.game_id, false_call.number, ann, "slip", "Oops.")
    with pytest.raises(Refused, match="played alone"):
        reports.file(run.game, ann, "Look at this, moderator.")
    client_of(ann).post(f"/games/{run.game_id}/rematch/")
    assert Game.objects.get().rated == "no"


def everything_shown(client, game):
    address = game.get_absolute_url()
    paths = ["/", "/today/", "/accounts/data.json", f"/admin/games/game/{game.pk}/change/"]
    paths += [address + part for part in ("", "log/", "record.json", "again/0/", "since/0/")]
    paths += [f"{address}replay/?at={at}" for at in range(game.version + 1)]
    return "".join(client.get(path).getvalue().decode() for path in paths)


def cards_in(text, game):
    deck = read_cards(game.daily.deck)
    return {card for card in deck if card_name(card) in text or re.search(rf'"{card}"', text)}


@pytest.mark.parametrize("finishes", [True, False])
def test_until_its_date_has_ended_a_player_is_shown_only_the_cards_that_they_met(
    time, client_of, ann, finishes
):
    run = play_run(ann) if finishes else runs.begin_or_resume(ann)
    if not finishes:
        do(run.game, ann, "leave")
    game, client = read(run.game).game, client_of(ann)
    positions = [moment.position for moment in history.moments(game)]
    met = {e.card for p in positions for e in p.events if isinstance(e, Lifted)}
    met |= {p.layout.held for p in positions} | {positions[0].tops.table_card}

    shown = everything_shown(client, game)

    assert game.status == "over"
    assert game.version == 2 or finishes  # no bot has played on
    assert cards_in(shown, game) <= met
    assert game.deal.salt not in shown
    assert game.daily.seed not in shown
    time.passes(hours=24)
    assert game.deal.salt in everything_shown(client, game)


def test_another_players_run_is_withheld_from_everyone_until_then(
    time, client, client_of, ann, ben, root
):
    game = read(play_run(ann).game).game
    others = [client, client_of(ben), client_of(root)]

    for other in others:
        shown = everything_shown(other, game) + other.get("/admin/games/move/").text
        assert cards_in(shown, game) == set()
        assert "&quot;seat&quot;" not in shown

    time.passes(hours=24)
    assert client_of(ben).get(f"{game.get_absolute_url()}record.json").status_code == 200


def test_a_runs_replay_offers_its_record_only_once_that_can_be_had(time, client_of, ann):
    replay = f"{play_run(ann).game.get_absolute_url()}replay/"

    assert "Download the record" not in client_of(ann).get(replay).text
    time.passes(hours=24)
    assert "Download the record" in client_of(ann).get(replay).text
