from dataclasses import dataclass

from games.table.presence import Presence


@dataclass(eq=False)
class Page:
    watching_seat: int | None


def test_a_player_departs_only_when_their_last_page_is_closed_or_hidden():
    here, phone, laptop = Presence(), Page(7), Page(7)
    here.add(phone)
    here.add(laptop)

    here.discard(phone)
    here.came_or_went(7)
    assert here.take_arrivals_and_departures() == ({7}, set())

    laptop.watching_seat = None
    here.came_or_went(7)
    assert here.take_arrivals_and_departures() == (set(), {7})


def test_what_pages_report_is_handed_over_once():
    here = Presence()
    here.saw(7, 1)
    here.saw(7, 2)
    here.came_or_went(7)

    assert here.take_seen() == {7: 2}
    assert here.take_arrivals_and_departures() == (set(), {7})

    assert here.take_seen() == {}
    assert here.take_arrivals_and_departures() == (set(), set())
