"""Games with known faults. Each expected figure is counted from the script of its game."""

import json
import random
import re
from collections import Counter

import pytest

from games.models import MonthOfPlay, Seat
from games.moderation import disputes, rulings
from games.play import bots
from games.players import guests, personal_data
from games.players.counting import count_due
from games.players.progress import Report
from games.rules.cards import full_deck
from tests.games.daily.scenes import play_run, sees_a_mistake
from tests.support.tables import GLANCE, begin, do, let_stand, play_rightly, read, stack, void


def figures(user):
    count_due()
    return sum((Counter(month.figures) for month in user.months.all()), Counter())


def play_with_known_faults(time, ann, ben):
    """Ann places five cards in 20 seconds, and neglects the table with two. Ben has three turns
    with a mistake, and she calls one. He calls one of hers, and she wins when he leaves."""
    game = begin(ann, ben, deck=stack("5S", "6H 7H 2D 6D 7C", "7S 7D 4C 6C", size=52))

    def place(user, *spots, seconds=4):
        do(game, user, "lift")
        for spot in spots:
            time.passes(seconds=seconds)
            do(game, user, spot)

    place(ann, "table:0", "own")  # her 7 belonged on the 6
    place(ben, "own")  # he misses that, and so did his 7
    place(ann, "own")  # she misses that
    place(ben, "own")  # his other 7
    do(game, ann, "call")
    place(ann, "own")  # her 7 again: the forfeit took her 6
    do(game, ben, "call")
    place(ben, "table:new", "own", seconds=90)
    do(game, ann, "lift")  # she misses his misfit
    time.passes(seconds=4)
    do(game, ann, str(bots.right_move(read(game).view).on))
    do(game, ben, "leave")
    return game


def test_each_figure_of_a_game_with_known_faults(time, ann, ben):
    play_with_known_faults(time, ann, ben)

    assert figures(ann) == {
        **{"games": 1, "wins": 1, "right_calls": 1, "times_zouaved": 1, "games_played": 1},
        **{"cards": 5, "neglected_table": 2, "cards_timed": 5, "milliseconds": 20_000},
        **{"mistakes_met": 3, "mistakes_caught": 1},
    }
    his = figures(ben)
    assert (his["cards"], his["cards_timed"], his["milliseconds"]) == (4, 2, 8000)
    assert (his["mistakes_met"], his["mistakes_caught"], his["misfit"]) == (2, 1, 1)


@pytest.mark.parametrize("seed", range(4))
def test_whole_games_agree_with_a_count_kept_by_their_players(time, ann, ben, cy, seed):
    """Each player errs on purpose, knows that they did, and keeps their own tally."""
    dice, kept = random.Random(seed), {user: Counter() for user in (ann, ben, cy)}
    game, has_erred = begin(ann, ben, cy, deck=tuple(dice.sample(full_deck(40), 40))), False
    while (table := read(game)).is_playing:
        user, right = table.to_play.user, bots.right_move(table.view)
        if not table.view.held:
            calls = has_erred and dice.random() < 0.5
            kept[user].update(mistakes_met=has_erred, mistakes_caught=calls)
            do(game, user, "call" if calls else "lift")
            has_erred = False
            continue
        seconds, errs = dice.randint(1, 9), right.on.kind != "own" and dice.random() < 0.25
        kind = "neglected_side" if right.on.kind == "side" else "neglected_table"
        kept[user].update({"cards": 1, "milliseconds": 1000 * seconds, kind: errs})
        time.passes(seconds=seconds)
        do(game, user, "own" if errs else str(right.on))
        has_erred = errs

    assert sum(tally["mistakes_met"] for tally in kept.values()) > 3
    for user, tally in kept.items():
        found = figures(user)
        assert {name: found[name] for name in tally} == tally


def test_the_owner_sees_the_months_figures_as_charts_and_as_text(client_of, time, ann, ben):
    for _ in range(2):
        play_with_known_faults(time, ann, ben)
    count_due()
    page = client_of(ann).get("/players/Ann/").text
    assert "Overlooking the table" in page
    assert "<rect" not in page.partition('id="progress"')[2]

    play_with_known_faults(time, ann, ben)
    count_due()

    page = client_of(ann).get("/players/Ann/").text.partition('id="progress"')[2]
    assert re.findall(r'class="figure"[^>]*>\s*([^<\s]+)', page) == ["33%", "60%", "4.0"]
    assert re.findall(r"<td[^>]*>\s*([^<\s]+)", page) == ["3", "33%", "60%", "4.0"]
    assert "made 6 times" in page
    assert "Overlooking the table" in page
    assert 'href="/learn/table-first/"' in page
    assert 'href="/learn/drill/?mistake=neglected_table"' in page


def test_nobody_else_sees_them(client, client_of, time, ann, ben, root):
    for _ in range(3):
        play_with_known_faults(time, ann, ben)
    count_due()

    for viewer in (client, client_of(ben), client_of(root)):
        assert 'id="progress"' not in viewer.get("/players/Ann/").text
    seat = ann.seats.first()
    assert "mistakes_met" not in client_of(root).get(f"/admin/games/seat/{seat.pk}/change/").text


def test_a_game_is_counted_once_in_the_month_that_it_ends(time, ann, ben):
    play_with_known_faults(time, ann, ben)
    time.passes(days=31)
    play_with_known_faults(time, ann, ben)
    before = Report(ann).totals()

    for _ in range(2):
        count_due()

    months = ann.months.order_by("month")
    assert [(each.month.month, each.figures["cards"]) for each in months] == [(3, 5), (4, 5)]
    assert Report(ann).totals() == before
    assert (before["games"], before["wins"], before["right_calls"]) == (2, 2, 2)


def test_a_void_takes_a_game_out_and_an_overturn_only_its_call(time, ann, ben, mona):
    kept, voided = (play_with_known_faults(time, ann, ben) for _ in range(2))
    both = figures(ann)

    void(voided, ann, mona)
    one = figures(ann)
    rulings.rule(disputes.dispute_call(kept.pk, 1, ann, "slip", "Oh."), mona, "overturn", "Yes.")

    assert one + one == both
    assert one - figures(ann) == {"times_zouaved": 1}


def test_what_the_clock_does_is_not_put_down_to_the_player(time, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H", "6D"))
    do(game, ann, "lift", "own")
    time.passes(days=3, seconds=1)  # Ben never sees that, and the clock neglects the table for him
    do(game, ann, "leave")

    assert figures(ben) == {"games": 1, "wins": 1}


def test_a_mistake_is_missed_by_its_looker_alone_and_not_by_one_who_was_beaten_to_it(
    time, ann, ben, cy
):
    looked = begin(ann, ben, cy, deck=stack("5S", "6H", "AC", "AD"), **GLANCE)
    do(looked, ann, "lift", "own")
    let_stand(looked, ben)
    do(looked, ben, "lift")
    raced = begin(ann, ben, cy, deck=stack("5S", "6H", "AC", "AD"))
    do(raced, ann, "lift", "own")
    do(raced, cy, "call")
    for game in (looked, raced):
        play_rightly(game)

    met = [(figures(user)["mistakes_met"], figures(user)["mistakes_caught"]) for user in (ben, cy)]
    assert met == [(1, 0), (1, 1)]


def test_a_run_counts_for_progress_and_not_as_a_result_and_follows_a_guest(time, guest, ann):
    looks = []

    def calls_every_other(table):
        looks.extend([len(looks) % 2 == 0] * sees_a_mistake(table))
        return sees_a_mistake(table) and looks[-1]

    play_run(guest, calls=calls_every_other)
    as_guest = figures(guest)
    guests.merge(guest.pk, ann)

    assert figures(ann) == as_guest
    assert (as_guest["mistakes_met"], as_guest["mistakes_caught"]) == (len(looks), sum(looks))
    assert "games" not in as_guest


def test_the_figures_are_in_the_download_and_go_with_the_account(time, ann, ben, mona):
    game = play_with_known_faults(time, ann, ben)
    count_due()
    (month,) = json.loads("".join(personal_data.export(ann)))["progress"]
    assert (month["month"], month["cards"], month["neglected_table"]) == ("2031-03", 5, 2)

    personal_data.delete(ann)
    void(game, ben, mona)
    count_due()

    assert not MonthOfPlay.objects.filter(user=ann).exists()
    assert not Seat.objects.filter(user=ann, counted__isnull=False).exists()
