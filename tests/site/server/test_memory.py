"""A full garbage collection stops every move, so it must be rare, and still come when needed."""

import gc
import weakref

import pytest

from zouave_site.server import memory

pytestmark = pytest.mark.usefixtures("no_collections")


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.collect()
    return memory.Collector(sockets=[])


def test_garbage_is_collected_once_there_is_enough(collector):
    first = weakref.ref(Knot())
    collector.collect_if_grown()
    assert first() is not None

    for _ in range(memory.MIN_GROWTH):
        Knot()
    collector.collect_if_grown()
    assert first() is None


def test_sockets_are_not_taken_for_garbage_and_make_room_for_more_of_it(collector):
    first = weakref.ref(Knot())
    for _ in range(5000):
        collector.sockets.append([object() for _ in range(memory.BLOCKS_A_SOCKET)])
    for _ in range(memory.MIN_GROWTH):
        Knot()
    collector.collect_if_grown()
    assert first() is not None

    collector.sockets.clear()
    collector.collect_if_grown()
    assert first() is None
