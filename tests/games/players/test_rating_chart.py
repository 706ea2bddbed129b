import re
from itertools import pairwise

from games.models import Ladder, Rating
from games.players import personal_data, ratings
from tests.support.tables import begin, do, stack, void


def win(winner, loser, time):
    time.passes(days=1)
    game = begin(winner, loser, listed=True, deck=stack("3C", "7H", "7S"))
    do(game, winner, "lift", "own")
    do(game, loser, "lift", "own", "leave")
    ratings.update()
    return game


def points_shown(client):
    page = client.get("/players/Ann/").text
    return [int(points) for points in re.findall(r'data-label="Rating">(\d+)', page)][::-1]


def test_anyone_sees_the_rating_after_each_game_once_there_are_three(client, time, ann, ben):
    seen = []
    for winner, loser in ((ann, ben), (ann, ben), (ben, ann)):
        assert points_shown(client) == []
        assert ("<dt>Rating" in client.get("/players/Ann/").text) == bool(seen)
        win(winner, loser, time)
        seen.append(Rating.objects.get(user=ann).points)

    assert points_shown(client) == seen
    line = re.search(r'<polyline points="([^"]*)"', client.get("/players/Ann/").text)[1]
    heights = [-int(point.split(",")[1]) for point in line.split()]
    assert heights.index(max(heights)) == seen.index(max(seen))


def test_a_void_takes_its_game_out_of_the_chart(client, time, ann, ben, mona):
    *_, last = (win(ann, ben, time) for _ in range(4))
    before = points_shown(client)

    void(last, ben, mona)
    ratings.update()

    assert points_shown(client) == before[:3]


def test_a_long_history_keeps_its_ends_and_stays_evenly_spread(monkeypatch, time, ann, ben):
    monkeypatch.setattr(ratings, "MAX_HISTORY", 5)
    for _ in range(17):
        win(ann, ben, time)

    games = [games for games, *_ in Rating.objects.get(user=ann).history]

    assert (len(games), games[0], games[-1]) == (5, 1, 17)
    assert max(later - earlier for earlier, later in pairwise(games)) <= 8


def test_stale_ratings_get_their_history_back_but_not_a_deleted_players(time, ann, ben):
    for _ in range(3):
        win(ann, ben, time)
    whole = Rating.objects.values().get(user=ann)
    personal_data.delete(ben)
    Rating.objects.update(history=[])
    Ladder.objects.update(is_stale=True)

    assert (ratings.update(), ratings.update()) == (True, False)

    assert Rating.objects.values().get(user=ann) == whole
    assert Rating.objects.get(user=ben).history == []
