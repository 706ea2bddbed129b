"""Cards and packs."""

from dataclasses import dataclass

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
DECK_SIZES = (52, 40, 28)
MIN_CARDS_DEALT = 3


@dataclass(frozen=True, slots=True)
class Card:
    rank: int  # the ace is 1
    suit: str

    def __str__(self) -> str:
        return self.index + self.suit

    @property
    def index(self) -> str:
        """The rank as a record writes it."""
        return RANKS[self.rank - 1]


Pile = tuple[Card, ...]  # bottom to top


def full_deck(size: int) -> Pile:
    return tuple(Card(rank, suit) for rank in range(1, size // 4 + 1) for suit in SUITS)


def max_seats(deck_size: int) -> int:
    return (deck_size - 1) // MIN_CARDS_DEALT


def top(pile: Pile) -> Card | None:
    return pile[-1] if pile else None


CARDS = {str(card): card for card in full_deck(52)}


def read_cards(text: str) -> Pile:
    """Read cards written like "AS 7H 10D"."""
    return tuple(CARDS[word] for word in text.split())


def write_cards(cards: Pile) -> str:
    return " ".join(map(str, cards))
