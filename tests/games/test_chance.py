"""Chance repeats itself in the tests, and nowhere else."""

from django.core.management import call_command

from games.models import Game
from tests.support import seeds
from tests.support.caches import forget_everything
from tests.support.site import zouave
from tests.support.tables import make_user, read


def test_a_server_given_the_same_seed_plays_the_same_game(common_site, transactional_db, dice):
    def play_now(seed):
        call_command("flush", interactive=False)
        forget_everything()
        dice.seed(seed)
        ann = make_user("Ann")
        with common_site.lent([]) as site:
            site.visitor(ann).post("/games/new/", seats=3, bots=2, pack=52, glance="on")
        table = read(Game.objects.get())
        return table.game.pk, table.game.deal.deck, table.names, table.position

    first, again, another = map(play_now, (1, 1, 2))

    assert first == again
    assert all(ours != theirs for ours, theirs in zip(first, another, strict=True))


def test_the_real_site_takes_no_seed(db):
    ask = "from games.models.game import new_game_id; print(new_game_id())"

    ids = {zouave("shell", "-v0", "-c", ask, SEED=seeds.SEED).stdout for _ in range(2)}

    assert len(ids) == 2
