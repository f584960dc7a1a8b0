"""Two small classes that a student's game can be built from."""

from labkit.blackjack.rules import hand_value, is_natural, new_shoe
from labkit.cards.card import Card
from labkit.exercises.exercise import Exercise, Part


class Hand:
    """The cards of the player or the dealer."""

    def __init__(self) -> None:
        self.cards: list[Card] = []

    def add(self, card: Card) -> None:
        """Take one more card."""
        self.cards.append(card)

    def is_bust(self) -> bool:
        """Whether it is over 21."""
        return hand_value(self.cards) > 21

    def is_natural(self) -> bool:
        """Whether it is 21 from two cards."""
        return is_natural(self.cards)


class Shoe:
    """Cards to deal, which never run out."""

    def __init__(self, cards: list[Card]) -> None:
        self.cards = cards

    def draw(self) -> Card:
        """The front card."""
        if not self.cards:
            self.cards = new_shoe(6)
        return self.cards.pop(0)


def _hand(names: str, *questions: str) -> str:
    adding = [f'hand.add(parse_cards("{name}")[0])' for name in names.split()]
    return "\n".join(["hand = Hand()", *adding, *questions])


HAND = Exercise(
    name="Hand",
    points=0,
    optional=True,
    solution=Hand,
    parts=[
        Part("adding", 0, _hand("KS 5H", "hand.cards", "Hand().cards")),
        Part(
            "is_bust",
            0,
            *(_hand(names, "hand.is_bust()") for names in ("KS QH 2D", "KS 5H 6D", "AS KH QD")),
        ),
        Part(
            "is_natural",
            0,
            *(_hand(names, "hand.is_natural()") for names in ("AS KH", "KS QH", "7S 7H 7D")),
        ),
    ],
    hints=[
        "__init__ makes an empty list, self.cards. The other methods use it.",
        "Your hand_value does the counting: give it self.cards.",
        "is_bust returns whether that total is over 21. is_natural returns whether it is 21, and "
        "there are just two cards.",
    ],
)

SHOE = Exercise(
    name="Shoe",
    points=0,
    optional=True,
    solution=Shoe,
    parts=[
        Part("drawing", 0, 'shoe = Shoe(parse_cards("KS 5H 2D")); shoe.draw(); shoe.cards'),
        Part(
            "running out",
            0,
            'shoe = Shoe(parse_cards("KS")); shoe.draw(); isinstance(shoe.draw(), Card)'
            "; len(shoe.cards)",
        ),
    ],
    hints=[
        "Keep the list in self.cards. pop(0) takes its front card.",
        "Look at the list's length before you take a card from it.",
        "draw: if self.cards is empty, put new_shoe(6) there. Then return self.cards.pop(0).",
    ],
)

MY_DESIGN = Exercise(
    name="my_design",
    points=0,
    solution=None,
    written=True,
    hints=[
        "Read the rules again. The nouns are things to remember, and the verbs are methods.",
        "A thing belongs where the data that it needs already is. Who knows the cards in a hand?",
        "Follow one round, click by click. Which steps come after more than one button?",
    ],
)
