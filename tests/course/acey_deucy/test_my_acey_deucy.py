import pytest

from labkit.course.acey_deucy.my_game import MY_ACEY_DEUCY
from labkit.exercises.verdict import Examiner
from tests.course.samples import IMPORTS, lines_of_stage
from tests.fake_notebook import FakeNotebook

# Model-written, from the words of notebook 04.
BY_STAGE = """
from labkit.widgets import CardSurface
class MyAceyDeucy:
    def __init__(self, shoe):
        self.shoe, self.score, self.surface = shoe, 0, CardSurface()
        self.is_waiting = False  # 4
        deal, hit = widgets.Button(description="Deal"), widgets.Button(description="Hit Me")
        deal.on_click(self.deal)
        hit.on_click(self.hit)
        self.view = widgets.VBox([self.surface, deal, hit])
    def deal(self, button):
        raise NotImplementedError()  # 1
        if len(self.shoe) < 3: return  # 4
        self.is_waiting = True  # 4
        self.cards = [self.shoe.pop(0), self.shoe.pop(0)]
        self.surface.show_row("Cards", self.cards)
    def hit(self, button):
        raise NotImplementedError()  # 12
        if not self.is_waiting: return  # 4
        self.is_waiting = False  # 4
        low, high = sorted(card.value for card in self.cards)
        card = self.shoe.pop(0)
        self.score += 1 if low < card.value < high else -1
        self.surface.show_row("Cards", [*self.cards, card])
        self.surface.message = f"Score: {self.score}"
"""


def game_at(stage):
    return FakeNotebook(IMPORTS, lines_of_stage(BY_STAGE, stage))["MyAceyDeucy"]


@pytest.mark.parametrize("stage", [1, 2, 3])
def test_a_game_written_up_to_a_stage_fails_only_the_next(stage):
    failure = Examiner(MY_ACEY_DEUCY).failure(game_at(stage))
    assert f"done. Stage {stage + 1} of 4 is next" in failure.what_happened
    assert failure.retry(game_at(stage)) and failure.retry(game_at(stage + 1)) is None
    [replay] = failure.offer.make().children
    assert replay.marked == len(replay.steps) - 1


def test_a_game_with_all_four_stages_passes():
    assert Examiner(MY_ACEY_DEUCY).finding(game_at(4)) is None
