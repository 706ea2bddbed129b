"""The lessons: where the cards lie in each, and what is said. The rules find the answers."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rules import OWN, Lift, Place, Position, Spot, replay
from games.rules.cards import full_deck, read_cards
from games.rules.layout import Layout, Packs

from .exercise import LEARNER

AMELIE, BASTIEN = 1, 2  # the learner lifts after Bastien


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: StrOrPromise
    start: Position
    tasks: tuple[StrOrPromise, ...]  # one for each thing that the learner must do
    moral: StrOrPromise


def lay_out(
    table: str,
    hands: str,
    seconds: str = "",
    turn: int = LEARNER,
    *,
    face_down: bool = False,
    deck_size: int = 52,
) -> Position:
    """A table of three, with commas between piles. `hands` is what the player lifts, in order, and
    then what the next one does. `seconds` is each seat's second pack."""
    piles = tuple(read_cards(pile) for pile in table.split(","))
    sides = [read_cards(side) for side in (seconds or ",,").split(",")]
    named = read_cards(f"{table} {hands} {seconds}".replace(",", " "))
    lifts = {turn + later: read_cards(hand) for later, hand in enumerate(hands.split(","))}
    firsts = [lifts.get(seat, ())[::-1] for seat in range(3)]
    # The others keep all that they were dealt: only the learner is seen to shed cards.
    dealt = (deck_size - 1) // 3
    for card in full_deck(deck_size):
        if card not in named:
            short = [seat for seat in (AMELIE, BASTIEN) if len(firsts[seat] + sides[seat]) < dealt]
            taker = short[0] if short else LEARNER
            firsts[taker] = (card, *firsts[taker])
    # Face down, the others' first packs do not distract from the cards that matter.
    seats = [
        Packs(firsts[seat], sides[seat], turned=face_down or seat != LEARNER) for seat in range(3)
    ]
    return Position(top_rank=deck_size // 4, layout=Layout(piles, tuple(seats)), turn=turn)


def holding(position: Position, *placed: Spot) -> Position:
    """The position after the player's lift, and any placements."""
    seat = position.turn
    return replay(position, [Lift(seat), *(Place(seat, spot) for spot in placed)])


LESSONS = (
    Lesson(
        "raise-the-table",
        _("Raise the table"),
        lay_out("5S", "6H 7C 5D QS 3H"),
        tasks=(
            _("The first to shed every card wins. Yours are at the bottom: lift the top one."),
            _("A table pile goes up by one, in any suit. To place your six, tap the five."),
            _("While your cards fit, they keep coming. Place the seven."),
        ),
        moral=_("Five, six, seven: two cards gone already, and the next is in your hand."),
    ),
    Lesson(
        "new-pile",
        _("Start a new pile"),
        holding(lay_out("5S 6H 7C", "5D QS 3H 9C")),
        tasks=(_("This game's table card is a five, so every five starts a new table pile."),),
        moral=_("Now there are two piles to raise. There is room for four."),
    ),
    Lesson(
        "second-pack",
        _("Your second pack"),
        holding(lay_out("5S 6H 7C, 5D", "QS 3H")),
        tasks=(_("This queen fits nowhere. Place her on your second pack, beside your first."),),
        moral=_("That ends your turn. When your first pack runs out, the second is turned over."),
    ),
    Lesson(
        "anothers-pack",
        _("Another's pack"),
        holding(lay_out("5S 6H 7C, 5D", "JD 2S KH 9C", "QS, 10C, 3H")),
        tasks=(
            _("Give cards away! Another player's second pack takes a card that is one above."),
            _("It takes one below, too. Who gets your two?"),
        ),
        moral=_("Up or down, your cards are now their trouble."),
    ),
    Lesson(
        "first-to-the-left",
        _("First to the left"),
        holding(lay_out("5S 6H 7C, 5D", "10H 3D KH", "QS, JD, 9S")),
        tasks=(_("Your ten fits both their packs. It belongs on the first one, going left."),),
        moral=_("Amélie is at your left, so she gets it. Play goes round that way too."),
    ),
    Lesson(
        "table-first",
        _("The table comes first"),
        holding(lay_out("5S 6H 7C, 5D", "8D 3D KH", "QS, 9H, 7S")),
        tasks=(_("Your eight fits the table and both their packs. The table always comes first."),),
        moral=_("The table, then another's pack, then your own. That is the whole order."),
    ),
    Lesson(
        "the-ring",
        _("The ring"),
        holding(lay_out("5S 6H 7C 8D 9S 10H JC QD KS, 5D", "AH KD 8C 3D", "4S, 10C, AC")),
        tasks=(
            _("Ranks run in a ring: after the king comes the ace."),
            _("The ring runs on second packs too, both ways. Where does your king go?"),
        ),
        moral=_("Now you know where every card belongs. Next, catch someone who slips."),
    ),
    Lesson(
        "call-a-mistake",
        _("Call a mistake"),
        holding(lay_out("5S 6H 7C", "8H", "QS, 3D, JC", turn=BASTIEN), OWN),
        tasks=(
            _("Bastien kept an eight, though the table showed a seven. Call “Zouave!” on him."),
        ),
        moral=_("Caught! He takes a card from each player. Had you lifted, he would be safe."),
    ),
    Lesson(
        "false-call",
        _("A false call"),
        holding(
            lay_out("5S 6H 7C", "8S KD", "9H, 3D, JC", turn=BASTIEN),
            Spot("table", 0),
            OWN,
        ),
        tasks=(_("A false call catches the caller. Check Bastien's turn: call it, or lift."),),
        moral=_("Right, it was faultless. After two false calls, a player may call no more."),
    ),
)
