import pytest

from labkit.course.blackjack import MY_BLACKJACK
from labkit.exercises.checking import judge
from labkit.exercises.current import current_course
from labkit.exercises.verdict import Examiner
from tests.course.samples import IMPORTS, lines_of_stage, read_samples
from tests.fake_notebook import FakeNotebook, code_cells

GAMES = [sample for sample in read_samples() if sample.exercise == "MyBlackJack"]
RULES = ("new_shoe", "hand_value", "is_soft", "dealer_hits", "settle")


def verdict(sample):
    answer = sample.notebook()["MyBlackJack"]
    return judge(current_course(), MY_BLACKJACK, answer, find_line=False)


def test_the_solution_passes_with_no_remark():
    notebook = FakeNotebook.of_lesson("06_blackjack").run_solutions(*RULES, "MyBlackJack")
    assert notebook.value("check(MyBlackJack)").feedback == "MyBlackJack: passed, 25 of 25 points"


@pytest.mark.parametrize(
    ("mistake", "points"),
    [
        ("the bet box is read in mid-round", [22, 22]),
        ("no new shoe when the cards run out", [23, 23, 23, 23]),
        ("cards are not shown", [20, 20, 20, 21, 20, 21]),
        ("the hole card is given away", [20, 20, 20, 21, 23, 20, 20]),
        ("the hole card is not turned over", [20]),
        ("the rows have each other's labels", [20]),
        ("the bankroll on show is out of date", [20, 23]),
    ],
)
def test_one_fault_costs_one_stage(mistake, points):
    assert [verdict(sample).points for sample in GAMES if sample.label == mistake] == points


@pytest.mark.parametrize("does", ["self.draw()", "self.bankroll -= 1", "1 / 0"])
def test_the_moves_are_listed_up_to_the_first_wrong_one(does):
    source = f"""
        class MyBlackJack(Working):
            def hit(self, button):
                if not self.player:
                    {does}
                super().hit(button)
    """
    assert "were: Hit, before any Deal.\n" in verdict(GAMES[0]._replace(source=source)).feedback


# Model-written, from the words of notebook 06. A line is kept in the stages that it names.
BY_STAGE = """
class MyBlackJack:
    def __init__(self, shoe):
        self.shoe, self.bankroll, self.player, self.dealer = shoe, 1000, [], []
        self.is_on = False  # 7
        self.surface, self.box = CardSurface(), widgets.IntText(10)
        deal, hit, stand = [widgets.Button(description=d) for d in ("Deal", "Hit", "Stand")]
        deal.on_click(self.deal)  # 234567
        stand.on_click(self.stand)  # 234567
        hit.on_click(self.hit)  # 34567
        self.view = widgets.VBox([self.surface, self.box, deal, hit, stand])
    def take(self):
        self.shoe = self.shoe or new_shoe(6)  # 67
        return self.shoe.pop(0)
    def deal(self, button):
        if self.is_on or not 1 <= self.box.value <= self.bankroll: return  # 7
        self.is_on = True  # 7
        self.player, self.dealer = [], []  # 67
        self.bet = self.box.value
        for hand in [self.player, self.dealer] * 2:
            hand.append(self.take())
        self.draw([1])
        if 21 in (hand_value(self.player), hand_value(self.dealer)): self.end()  # 567
    def hit(self, button):
        if not self.is_on: return  # 7
        self.player.append(self.take())
        self.draw([1])
        if hand_value(self.player) > 21: self.end()
    def stand(self, button):
        if not self.is_on: return  # 7
        while dealer_hits(self.dealer): self.dealer.append(self.take())  # 4567
        self.end()
    def end(self):
        self.is_on = False  # 7
        self.bankroll += settle(self.player, self.dealer, self.bet)
        self.draw([])
    def draw(self, hidden):
        self.surface.show_row("Dealer", self.dealer, face_down=hidden)
        self.surface.show_row("You", self.player)
        self.surface.message = f"Bankroll: {self.bankroll}"
"""


def game_of(source):
    return FakeNotebook(IMPORTS, GAMES[0].prelude, source)["MyBlackJack"]


@pytest.mark.parametrize(("stage", "points"), list(enumerate([3, 8, 12, 16, 20, 22, 25], 1)))
def test_a_game_written_up_to_a_stage_earns_just_those_stages(stage, points):
    game = game_of(lines_of_stage(BY_STAGE, stage))
    result = judge(current_course(), MY_BLACKJACK, game, find_line=False)
    assert result.points == points
    assert (f"Stage {stage + 1} of 7 is next" in result.feedback) == (stage < 7)


SLIPS = [
    (
        "self.player.append(self.next_card())\n        if hand_value(self.player) > 21",
        "self.dealer.append(self.next_card())\n        if hand_value(self.player) > 21",
        "After Hit, your game showed K♠ 6♦ for the player, but it should show K♠ 6♦ 6♠.",
    ),
    ("+= gain", "-= gain", "After Stand, your bankroll was 990, but it should be 1010."),
    ("range(2)", "range(3)", "After Deal, your game showed K♠ Q♦ 2♣ for the player"),
    ("dealer_hits(self.dealer)", "len(self.dealer) < 3", "Stage 4 of 7 needs another look"),
    ("face_down=[1]", "face_down=[0]", "your game showed the hole card, 10♣, before"),
    ("self.player) > 21", "self.player) > 22", "After Hit, your bankroll was 1000, but"),
    ("self.bet = self.bet_box.value", "self.bet = self.box.value", "AttributeError"),
    ("stand_button.disabled = not", "stand_button.disabled =", "that button was greyed out"),
    ("bankroll = 1000", "bankroll = 100", "A new game's bankroll is 100, not 1000."),
    ("len(self.shoe) == 0", "len(self.shoe) < 0", "The shoe held only 8 cards"),
]


@pytest.mark.parametrize(("right", "wrong", "words"), SLIPS)
def test_each_slip_has_its_own_words_a_retry_and_a_replay(right, wrong, words):
    solution = code_cells("solutions/06_blackjack")["MyBlackJack"]
    game = game_of(solution.replace(right, wrong))
    failure = Examiner(MY_BLACKJACK).failure(game)
    assert words in failure.what_happened
    assert failure.retry(game).retry(game) and failure.retry(game_of(solution)) is None
    [replay] = failure.offer.make().children
    assert [bool(step["words"]) for step in replay.steps].index(True) == replay.marked
    assert failure.what_happened.endswith(replay.steps[replay.marked]["words"])
