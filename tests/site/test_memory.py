"""A full garbage collection stops every move, so it must be rare, and still come when needed."""

import gc
import weakref

import pytest

from zouave_site import memory

pytestmark = pytest.mark.usefixtures("no_collections")


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.collect()
    return memory.Collector()


def test_garbage_is_collected_once_there_is_enough(collector):
    first = weakref.ref(Knot())
    collector.collect_if_grown()
    assert first() is not None

    for _ in range(memory.LEAST_GROWTH):
        Knot()
    collector.collect_if_grown()
    assert first() is None


def test_a_larger_heap_waits_for_more_garbage_until_it_shrinks(collector):
    sockets = [object() for _ in range(40 * memory.LEAST_GROWTH)]
    collector.collect_if_grown()
    first = weakref.ref(Knot())
    for _ in range(memory.LEAST_GROWTH):
        Knot()
    collector.collect_if_grown()
    assert first() is not None

    del sockets
    collector.collect_if_grown()
    for _ in range(memory.LEAST_GROWTH):
        Knot()
    collector.collect_if_grown()
    assert first() is None
