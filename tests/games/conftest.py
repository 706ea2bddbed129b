from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import pytest
from django.db import connection

from games.moderation import disputes
from tests.support import kinds
from tests.support.locking import on_its_own_connection
from tests.support.pages import Page
from tests.support.tables import begin, do, stack


@pytest.fixture
def called(time, ann, ben, cy):
    """A game in which Ben has rightly called Ann's first card."""
    game = begin(ann, ben, cy, deck=stack("5S", "6H", "AC 2C", "4D"), listed=True)
    do(game, ann, "lift")
    time.passes(seconds=4)
    do(game, ann, "own")
    time.passes(hours=3)
    do(game, ben, "call")
    return game


@pytest.fixture
def case(called, ann):
    return disputes.dispute_call(called.pk, 0, ann, "slip", "My thumb slipped.")


@pytest.fixture
def elsewhere(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer at a time.")
    with ThreadPoolExecutor() as threads:
        yield partial(threads.submit, on_its_own_connection)


@pytest.fixture(params=kinds.KINDS)
def any_game(request, transactional_db, time, ann, ben):
    return kinds.set_up(request.param, ann, ben)


@pytest.fixture(params=["page open", "page closed"])
def page_of(request, any_game):
    """Opens a player's page at that game, and then leaves it open or closes it."""
    with ExitStack() as pages:
        yield lambda user: pages.enter_context(
            closing(Page(user, any_game.game, is_open=request.param == "page open"))
        )
