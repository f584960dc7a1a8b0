"""The two views. They are tried on another game, so a view that holds a rule of BlackJack fails."""

from typing import Any

from labkit.course.objects.model import CardPile
from labkit.exercises.exercise import Exercise, Part, Remark
from labkit.tracing.uses.names import code_has


class HigherOrLower:
    """The lesson's example of a model. The student's notebook has a copy, for the scripts."""

    def __init__(self, shoe: CardPile, bet: float) -> None:
        self.shoe = shoe
        self.bet = bet
        self.shown = CardPile([shoe.take()])
        self.guess = ""

    def moves(self) -> list[str]:
        """What the player may do now."""
        return [] if self.guess else ["higher", "lower"]

    def play(self, move: str) -> None:
        """Make one of those moves."""
        if move not in self.moves():
            raise ValueError(f"You cannot choose {move} now.")
        self.guess = move
        self.shown.add(self.shoe.take())

    def rows(self) -> dict[str, CardPile]:
        """The cards that the player may see."""
        return {"Cards": self.shown}

    def gain(self) -> float:
        """What the player has won."""
        if not self.guess:
            return 0
        first, second = self.shown.cards
        rise = second.value - first.value
        is_right = rise > 0 if self.guess == "higher" else rise < 0
        return self.bet if is_right else -self.bet


class ButtonView:
    """Shows any such model, with a button for each of its moves."""

    def __init__(self, game: Any) -> None:
        import ipywidgets as widgets

        self.game = game
        self.view = widgets.VBox()
        self._show()

    def _show(self) -> None:
        import ipywidgets as widgets

        from labkit.views.surface import CardSurface

        surface = CardSurface()
        for label, pile in self.game.rows().items():
            surface.show_row(label, pile.cards)
        buttons = [widgets.Button(description=move) for move in self.game.moves()]
        for button in buttons:
            button.on_click(self._clicked)
        if not buttons:
            surface.message = f"Your gain is {self.game.gain()}."
        self.view.children = [surface, *buttons]

    def _clicked(self, button: Any) -> None:
        self.game.play(button.description)
        self._show()


def play_in_console(game: Any) -> None:
    """Play any such model by typing."""
    while True:
        for label, pile in game.rows().items():
            print(label, pile)
        if not game.moves():
            break
        move = input()
        if move in game.moves():
            game.play(move)
    print("Your gain is", game.gain())


def _knows_a_rule(view: Any) -> Remark | None:
    if code_has(view, r"(?i)\b(hit|stand|double|21)\b"):
        return Remark("It mentions a move or a total of BlackJack, though. Ask the game instead.")
    return None


def _game(cards: str, bet: int = 10) -> str:
    return f'game = HigherOrLower(CardPile(parse_cards("{cards}")), {bet})'


_SCREEN = "screen = ButtonView(game)"

BUTTON_VIEW = Exercise(
    name="ButtonView",
    points=4,
    solution=ButtonView,
    test=_knows_a_rule,
    parts=[
        Part(
            "the first look",
            2,
            f"{_game('5C 9H')}; {_SCREEN}; cards_shown(screen); shows(screen, 'lower')",
        ),
        Part(
            "a click",
            2,
            f"{_game('5C 9H', 25)}; {_SCREEN}; click(screen, 'higher'); cards_shown(screen)"
            "; shows(screen, 25); shows(screen, 'lower')",
            f"{_game('KC 9H', 40)}; {_SCREEN}; click(screen, 'lower'); shows(screen, 40)",
        ),
    ],
    hints=[
        "Write one method, show, that draws all from the game. Call it at the end of __init__, "
        "and after each move.",
        "One method can serve every button: button.description is the move to hand to play.",
        "show: for each label and pile in the game's rows, show a row. Make a list with a button "
        "for each of its moves, and put that list in the HBox's children. If there are no moves, "
        "put the gain in the message.",
    ],
)

_PLAYED = "printed_by(play_in_console, game)"

PLAY_IN_CONSOLE = Exercise(
    name="play_in_console",
    points=4,
    solution=play_in_console,
    test=_knows_a_rule,
    parts=[
        Part(
            "the rows before a move and after it, and the gain",
            3,
            f"{_game('5C 9H')}; typed('higher'); '5C 9H' in {_PLAYED}; game.guess",
            f"{_game('KC 9H')}; typed('lower'); {_PLAYED}.count('KC') >= 2",
            f"{_game('KC 9H')}; typed('lower'); {_PLAYED}.count('Cards') >= 2",
            f"{_game('KC 9H', 25)}; typed('lower'); '25' in {_PLAYED}",
        ),
        Part(
            "a move that is not allowed",
            1,
            f"{_game('5C 9H')}; typed('sideways', 'lower'); '5C 9H' in {_PLAYED}; game.guess",
        ),
    ],
    hints=[
        "Keep going while game.moves() is not empty. print(label, pile) uses your __str__.",
        "Ask whether what was typed is in game.moves(), before you hand it to game.play.",
        "While there are moves: print the rows, read a line, and play it if it is a move. "
        "After the loop, print the rows once more, and then the gain.",
    ],
)
