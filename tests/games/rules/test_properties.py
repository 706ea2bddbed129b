import dataclasses

from hypothesis import given, settings

from games import rules
from games.rules import Card, Place, view_of
from games.rules.cards import full_deck
from games.rules.events import Called, PutRight
from games.rules.game import MAX_ACTIONS
from games.rules.referee import Finding, Mistake, findings

from .examples import deals, right_action, wild_games

quick = settings(max_examples=40)


def everything_in(value):
    yield value
    if dataclasses.is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in dataclasses.fields(value))
    if isinstance(value, tuple):
        for part in value:
            yield from everything_in(part)


def cards_in(value):
    return [part for part in everything_in(value) if isinstance(part, Card)]


def on_view(position):
    layout = position.layout
    piles = [*layout.table, *(p.second for p in layout.seats)]
    piles += [p.first for p in layout.seats if not p.turned]
    return {pile[-1] for pile in piles if pile} | {layout.held}


@quick
@given(wild_games())
def test_no_card_is_ever_lost_or_doubled(positions):
    whole = sorted(map(str, full_deck(positions[0].top_rank * 4)))
    for position in positions:
        assert sorted(map(str, cards_in(position.layout))) == whole


@quick
@given(deals())
def test_right_play_always_ends_with_one_player_holding_cards(position):
    while position.order is None:
        position = rules.apply(position, right_action(position))
        assert not findings(position.open)

    assert position.version < MAX_ACTIONS
    assert [seat for seat in position.seats if position.card_count(seat)] == [position.order[-1]]


@quick
@given(wild_games())
def test_a_view_shows_only_cards_that_have_been_face_up(positions):
    seen = set()
    for position in positions:
        seen |= on_view(position)
        view = view_of(position)
        assert set(cards_in(view)) <= seen
        assert set(cards_in(view.seats)) <= on_view(position)


@quick
@given(wild_games())
def test_a_view_holds_a_finding_only_once_it_is_called_or_put_right(positions):
    for position in positions:
        view = view_of(position)
        judged = [f for f in everything_in(view.events) if isinstance(f, Finding)]
        assert not {finding.placement for finding in judged} & set(view.open)
        rest = dataclasses.replace(view, events=())
        assert not any(isinstance(part, Finding | Mistake) for part in everything_in(rest))


@quick
@given(wild_games())
def test_a_mistake_changes_the_view_just_as_a_right_placement_does(positions):
    for position in positions[::5]:
        onward = [spot for spot in view_of(position).spots if spot.kind != "own"]
        views = [view_of(rules.apply(position, Place(position.turn, spot))) for spot in onward]
        signs = {(v.turn, v.held, v.callers, len(v.open), *map(type, v.events)) for v in views}
        assert len(signs) <= 1
        assert not any(isinstance(e, Called | PutRight) for v in views for e in v.events)


@quick
@given(wild_games())
def test_a_seat_that_is_out_has_no_cards_and_no_turn(positions):
    for position in positions:
        assert not any(position.card_count(seat) for seat in position.out)
        assert position.order or position.turn not in position.out
