"""The Acey-Deucy table."""

from collections.abc import Callable

import ipywidgets as widgets

from labkit.acey_deucy import AceyDeucy
from labkit.cards.card import Card, symbol_name
from labkit.exercises.student_function import ResultType, StudentFunction
from labkit.exercises.values import is_number
from labkit.text import counted
from labkit.views.card_widget import Images
from labkit.views.surface import CardRow, CardSurface
from labkit.widgets.core.panel import Panel, styled
from labkit.widgets.core.result_types import NUMBER, YES_OR_NO

CHANCE = ResultType(
    "a number from 0 to 1", lambda call: is_number(call.value) and 0 <= call.value <= 1
)


class AceyDeucyTable(Panel):
    """A game of Acey-Deucy. Each function that you hand it takes the place of labkit's."""

    def __init__(
        self,
        *,
        is_between: Callable[[Card, Card, Card], bool] | None = None,
        total_score: Callable[[list[str]], float] | None = None,
        win_chance: Callable[[Card, Card, list[Card]], float] | None = None,
        images: Images | None = None,
    ) -> None:
        self._is_between = StudentFunction(is_between, "is_between", YES_OR_NO)
        self._score = StudentFunction(total_score, "total_score", NUMBER)
        chance = StudentFunction(win_chance, "win_chance", CHANCE)
        super().__init__("Acey-Deucy", [self._is_between, self._score, chance])
        self.surface = CardSurface(images=images)
        self.deal = self.button("Deal", self._deal, primary=True, once=True)
        self.hit = self.button("Hit Me", self._hit, primary=True, once=True)
        self.pass_round = self.button("Pass", self._pass, once=True)
        self.new_game = styled(self.button("New Game", self._start), "labkit-right")
        # A student who hands in a win_chance wants to see it.
        self.show_chance = widgets.Checkbox(
            win_chance is not None, description="Show my chance", indent=False
        )
        self.show_chance.observe(lambda _: self.attempt(), "value")
        buttons = [self.deal, self.hit, self.pass_round, self.show_chance, self.new_game]
        self.lay_out(self.surface, controls=buttons)
        self.attempt(self._start)

    def refresh(self) -> None:
        game = self.game
        self.hit.disabled = self.pass_round.disabled = not game.in_round
        places: list[Card | None] = list(game.table)
        while len(places) < 3:
            places.append(None)
        first, second, third = places
        left = f"{counted(len(game.deck), 'card')} left"
        score = "Score ?"
        printed = self._score.printed
        self.say("")
        try:
            score = f"Score {game.score}"
        finally:  # The cards are shown even if the student's total_score fails.
            self.surface.show_rows([CardRow([first, third, second], score, note=left)])
            if printed:  # A move has asked it already.
                self._score.printed = printed
        won = game.results.count("win")
        lost = game.results.count("loss")
        passed = game.results.count("pass")
        # Said first without the chance, in case the student's win_chance fails.
        self.say(f"{score}: won {won}, lost {lost}, passed {passed}.")
        if game.in_round and self.show_chance.value:
            self.say(f"{self.footer.status} {_chance_words(game.chance(), len(game.deck))}")

    def _start(self) -> None:
        self.game = AceyDeucy(*self.functions)
        self.surface.message = "Press Deal to turn up two cards."

    def _deal(self) -> None:
        news = "You passed. " if self.game.in_round else ""
        self.game.deal()
        if self.game.reshuffled:
            news += "The deck ran low, so all 52 cards were reshuffled. "
        first, second = map(symbol_name, self.game.table)
        self.surface.message = f"{news}Will the next card fall between {first} and {second}?"

    def _hit(self) -> None:
        self.game.hit()
        first, second, third = map(symbol_name, self.game.table)
        if self.game.results[-1] == "win":
            verdict = f"{third} is between {first} and {second}. You win!"
        else:
            verdict = f"{third} is not between {first} and {second}. You lose."
        if self._is_between.is_student_code:
            verdict = f"Your is_between says that {verdict}"
        self.surface.message = verdict

    def _pass(self) -> None:
        self.game.pass_round()
        self.surface.message = "You passed. Press Deal for two more cards."


def _chance_words(chance: float, cards_left: int) -> str:
    winners = chance * cards_left
    is_a_count = abs(winners - round(winners)) < 1e-9
    count = f", or {round(winners)} in {cards_left}" if is_a_count else ""
    return f"Your chance of winning is {float(chance):.1%}{count}."
