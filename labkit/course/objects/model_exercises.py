"""The exercises that build a round of BlackJack as a model."""

from labkit.course.objects.model import CardPile, Round, RoundWithDouble, RoundWithSplit
from labkit.course.objects.wrong_rounds import WRONG_ROUNDS
from labkit.exercises.exercise import Exercise, Part

_YOU = 'game.rows()["You"].cards'
_DEALER = 'game.rows()["Dealer"].cards'
_SPLIT = 'game.rows()["Split"].cards'
_MOVES = "game.moves()"
_GAIN = "game.gain()"


def _script(kind: str, cards: str, *steps: str, bet: int = 10) -> str:
    """A round on this shoe. A step that is one word is a move."""
    lines = [f'shoe = CardPile(parse_cards("{cards}"))', f"game = {kind}(shoe, {bet})"]
    for step in steps:
        lines.append(f'game.play("{step}")' if step.isalpha() else step)
    return "\n".join(lines)


_PILE = 'pile = CardPile(parse_cards("AS KD 7H"))'

CARD_PILE = Exercise(
    name="CardPile",
    points=4,
    solution=CardPile,
    parts=[
        Part(
            "add and take",
            2,
            f"{_PILE}; pile.cards; pile.take(); pile.add(Card(0)); pile.cards",
            'given = parse_cards("AS KD"); pile = CardPile(given); pile.take(); given',
            "one = CardPile([]); other = CardPile([]); one.add(Card(0)); other.cards",
        ),
        Part(
            "len and str",
            2,
            f"{_PILE}; len(pile); str(pile); pile.take(); len(pile); str(pile)",
            "len(CardPile([])); str(CardPile([]))",
        ),
    ],
    hints=[
        "self.cards = cards gives the caller's list a second name. list(cards) makes a new one.",
        "__len__ returns a number, and __str__ returns a string. Neither prints.",
        'In __str__, build a list of str(card) for each card, and then use " ".join on it.',
    ],
)

ROUND = Exercise(
    name="Round",
    points=10,
    solution=Round,
    parts=[
        Part(
            "the deal",
            2,
            _script("Round", "KS 9H 8D 7C 4S", _YOU, _DEALER, _MOVES, _GAIN, "shoe.cards"),
        ),
        Part(
            "standing",
            3,
            _script("Round", "KS 9H QD TC 4S", "stand", _DEALER, _MOVES, _GAIN),
            _script("Round", "KS 2H 8D 4C 5S 9C 3D", "stand", _DEALER, _GAIN, bet=25),
        ),
        Part(
            "hitting",
            2,
            _script("Round", "KS 9H 4D TC 6S 2D", "hit", _YOU, _DEALER, _MOVES, "stand", _GAIN),
            _script("Round", "KS 9H 6D 7C 6S KD", "hit", _MOVES, _DEALER, _GAIN),
            _script("Round", "KS 9H 6D 8C 5S KD", "hit", _MOVES),
        ),
        Part(
            "naturals",
            2,
            _script("Round", "AS 9H KD 7C 5S", _MOVES, _DEALER, _GAIN),
            _script("Round", "9S AH 8D KC 5S", _MOVES, _GAIN),
        ),
        Part(
            "illegal moves",
            1,
            _script("Round", "KS 9H QD TC 4S", "dance", _MOVES),
            _script("Round", "KS 9H QD TC 4S", "stand", "hit", _YOU),
        ),
    ],
    mistakes=WRONG_ROUNDS,
    hints=[
        "Write __init__, moves, rows and gain first. Each of the last three asks self.is_over.",
        "hand_value, dealer_hits and settle need lists, so give them self.player.cards.",
        "play: if the move is not in self.moves(), raise ValueError. For a hit, add a card, and "
        "end the round if the hand is over 21. For a stand, draw while dealer_hits says so, and "
        "end the round.",
    ],
)


def _double(cards: str, *steps: str) -> str:
    return _script("RoundWithDouble", cards, *steps)


WITH_DOUBLE = Exercise(
    name="RoundWithDouble",
    points=3,
    solution=RoundWithDouble,
    parts=[
        Part(
            "when it is offered",
            1,
            _double("5S 9H 6D 8C 2S", _MOVES, "hit", _MOVES),
            _double("AS 9H KD 8C 2S", _MOVES),
        ),
        Part(
            "what it does",
            2,
            _double("5S 9H 6D 7C 9S 2D 3D", "double", _YOU, _DEALER, _MOVES, _GAIN),
            _double("KS 9H 6D 7C 9S 2D 3D", "double", _DEALER, _MOVES, _GAIN),
            _double("KS 9H QD 8C 2S", "stand", _GAIN),
            _double("5S 9H 6D 8C 2S 3S", "hit", "double", "stand", _GAIN),
        ),
    ],
    hints=[
        'super().moves() is what a plain Round would allow. When may "double" join that list?',
        "A double is a bigger bet, a hit, and then a stand unless the hit has ended the round.",
        'play: if the move is "double" and it is in self.moves(), double self.bet, and make those '
        "moves with super().play. Hand any other move to super().play as it is.",
    ],
)


def _split(cards: str, *steps: str) -> str:
    return _script("RoundWithSplit", cards, *steps)


WITH_SPLIT = Exercise(
    name="RoundWithSplit",
    points=0,
    optional=True,
    solution=RoundWithSplit,
    parts=[
        Part(
            "when it is offered",
            0,
            _split("8S 9H 8D 8C 2S", _MOVES, "hit", _MOVES),
            _split("KS 9H QD 8C 2S", _MOVES, "split", "stand", _GAIN),
            _split("8S 9H 8D 8C 8H 3S", "split", _YOU, _SPLIT, _DEALER, _MOVES),
        ),
        Part(
            "two hands",
            0,
            _split("AS 9H AD 8C KS 3S", "split", "stand", "stand", _GAIN),
            _split("8S 9H 8D 7C KS 3S 9D 2C", "split", "stand", "hit", _YOU, _SPLIT, _GAIN),
            _split("8S 9H 8D 7C KS 3S 9D 2C", "split", "stand", "hit", "stand", _DEALER, _GAIN),
            _split("8S 9H 8D 7C KS QS 9D 7D", "split", "hit", _MOVES, "stand", _DEALER, _GAIN),
            _split("8S 9H 8D 7C KS QS 9D 7D 2C", "split", "stand", "hit", _DEALER, _GAIN),
            _split("8S 9H 8D 7C KS QS 9D 7D 2C", "split", "hit", "hit", _MOVES, _DEALER, _GAIN),
        ),
    ],
    hints=[
        "Keep a list of the hands. Let self.player be a second name for the one being played.",
        "A hand ends at a stand or a bust. What comes next depends on whether it is the last.",
        "You will need your own __init__, moves, play, rows and gain. gain adds up what settle "
        "says of each hand.",
    ],
)
