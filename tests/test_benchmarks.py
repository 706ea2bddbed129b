"""The benchmark's site can still be built, and its walk has a value for every address."""

import pytest
from django.urls import resolve

from benchmarks import community
from benchmarks.measures import walk
from games.models import Game, Season

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]


def test_the_walk_can_open_every_address_of_a_site_that_it_built():
    pages = walk._pages(*community.build(1))

    names = {resolve(page.path.partition("?")[0]).view_name for page in pages.values()}
    assert {"home", "crowning", "dispute", "account_signup", "admin:games_dispute_deal"} <= names
    assert not Season.objects.filter(stage=Season.Stage.OVER, champions=None).exists()
    assert all(game.moves.count() == game.version for game in Game.objects.all())
