"""Cards' names. Each part that a card plays in a sentence has its own form, with its article,
because other languages choose these by the card's gender and case."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.rules import Card

ACE, EIGHT, JACK, QUEEN, KING = 1, 8, 11, 12, 13

SUITS = {
    "S": pgettext_lazy("suit", "spades"),
    "H": pgettext_lazy("suit", "hearts"),
    "D": pgettext_lazy("suit", "diamonds"),
    "C": pgettext_lazy("suit", "clubs"),
}
RANKS = (
    pgettext_lazy("rank", "ace"),
    pgettext_lazy("rank", "two"),
    pgettext_lazy("rank", "three"),
    pgettext_lazy("rank", "four"),
    pgettext_lazy("rank", "five"),
    pgettext_lazy("rank", "six"),
    pgettext_lazy("rank", "seven"),
    pgettext_lazy("rank", "eight"),
    pgettext_lazy("rank", "nine"),
    pgettext_lazy("rank", "ten"),
    pgettext_lazy("rank", "jack"),
    pgettext_lazy("rank", "queen"),
    pgettext_lazy("rank", "king"),
)
LETTERS = {
    ACE: pgettext_lazy("the letter printed on an ace", "A"),
    JACK: pgettext_lazy("the letter printed on a jack", "J"),
    QUEEN: pgettext_lazy("the letter printed on a queen", "Q"),
    KING: pgettext_lazy("the letter printed on a king", "K"),
}
NAME = _("%(rank)s of %(suit)s")

# In each of these tables, None stands for every rank that is not listed.
THE_CARD = {
    ACE: pgettext_lazy("object of a verb", "the ace of %(suit)s"),
    JACK: pgettext_lazy("object of a verb", "the jack of %(suit)s"),
    QUEEN: pgettext_lazy("object of a verb", "the queen of %(suit)s"),
    KING: pgettext_lazy("object of a verb", "the king of %(suit)s"),
    None: pgettext_lazy("object of a verb", "the %(rank)s of %(suit)s"),
}
A_RANK = {
    ACE: pgettext_lazy("object of a verb", "an ace"),
    EIGHT: pgettext_lazy("object of a verb", "an eight"),
    JACK: pgettext_lazy("object of a verb", "a jack"),
    QUEEN: pgettext_lazy("object of a verb", "a queen"),
    KING: pgettext_lazy("object of a verb", "a king"),
    None: pgettext_lazy("object of a verb", "a %(rank)s"),
}
AS_SUBJECT = {
    ACE: pgettext_lazy("subject that begins a sentence", "The ace"),
    JACK: pgettext_lazy("subject that begins a sentence", "The jack"),
    QUEEN: pgettext_lazy("subject that begins a sentence", "The queen"),
    KING: pgettext_lazy("subject that begins a sentence", "The king"),
    None: pgettext_lazy("subject that begins a sentence", "The %(number)d"),
}
AS_COVERED = {
    # Translators: These fill %(under)s, as in "on Ann's ace". Include any article that you need.
    ACE: pgettext_lazy("card that another is placed on", "ace"),
    JACK: pgettext_lazy("card that another is placed on", "jack"),
    QUEEN: pgettext_lazy("card that another is placed on", "queen"),
    KING: pgettext_lazy("card that another is placed on", "king"),
    None: pgettext_lazy("card that another is placed on", "%(number)d"),
}


def printed(rank: int) -> str:
    """The rank as it is printed on a card."""
    return str(LETTERS.get(rank, rank))


def card_name(card: Card) -> str:
    return NAME % {"rank": RANKS[card.rank - 1], "suit": SUITS[card.suit]}


def the_card(card: Card) -> str:
    form = THE_CARD.get(card.rank, THE_CARD[None])
    return form % {"rank": RANKS[card.rank - 1], "suit": SUITS[card.suit]}


def a_rank(card: Card) -> str:
    return A_RANK.get(card.rank, A_RANK[None]) % {"rank": RANKS[card.rank - 1]}


def as_subject(card: Card) -> str:
    return AS_SUBJECT.get(card.rank, AS_SUBJECT[None]) % {"number": card.rank}


def as_covered(card: Card) -> str:
    return AS_COVERED.get(card.rank, AS_COVERED[None]) % {"number": card.rank}
