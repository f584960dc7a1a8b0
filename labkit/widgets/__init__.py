"""The panels: everything a student sees and clicks."""

from labkit.widgets.acey_deucy_table import AceyDeucyTable
from labkit.widgets.blackjack_table import BlackJackTable
from labkit.widgets.call_tree import CallTree
from labkit.widgets.deck_panel import DeckPanel
from labkit.widgets.growth_plot import GrowthPlot
from labkit.widgets.my_game_panel import MyGamePanel
from labkit.widgets.review_panel import ReviewPanel
from labkit.widgets.shuffle_tester import ShuffleTester, SwapsSlider
from labkit.widgets.step_player import SortRace, StepPlayer
from labkit.widgets.strategy_panel import StrategyPanel
from labkit.widgets.surface import CardSurface
from labkit.widgets.yoda_panel import YodaPanel

__all__ = [
    "AceyDeucyTable",
    "BlackJackTable",
    "CallTree",
    "CardSurface",
    "DeckPanel",
    "GrowthPlot",
    "MyGamePanel",
    "ReviewPanel",
    "ShuffleTester",
    "SortRace",
    "StepPlayer",
    "StrategyPanel",
    "SwapsSlider",
    "YodaPanel",
]
