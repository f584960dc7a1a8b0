"""The step player, and the race: her own sort or shuffle, played back as cards."""

from collections.abc import Iterable

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import InteractiveShell

from labkit.cards.card import Card
from labkit.exercises.checking import last_result
from labkit.tracing.sorting import Recording, record
from labkit.tracing.sorting.recorder import is_list_of_cards
from labkit.tracing.sorting.recording import STEPS_KEPT, Rearranger, checked_deal
from labkit.widgets.card_widget import Images
from labkit.widgets.deal_chooser import DealChooser
from labkit.widgets.panel import Panel, control_row
from labkit.widgets.step_view import StepView, lane_of
from labkit.widgets.watched import Watched


class _Player(Panel):
    """Records some functions on one deal, and has the page play them."""

    _shell: InteractiveShell | None = None

    def __init__(
        self,
        title: str,
        watched: list[Watched],
        cards: Iterable[Card] | None,
        pictures: bool,
        images: Images | None,
    ) -> None:
        super().__init__(title, code=watched)
        self._watched = watched
        self._versions: list[object] = []
        self.recordings: list[Recording] = []
        order = "Sorted" if "shuffle" in watched[0].name else "Shuffled"
        self.chooser = DealChooser(order, on_change=lambda: self.attempt(self._deal))
        if cards is not None:
            self.chooser.type_in(checked_deal(cards))
        self.view = StepView(pictures=pictures or images is not None, images=images)
        self.view.on_msg(self._answer_page)
        self.pictures = widgets.Checkbox(self.view.pictures, description="Pictures", indent=False)
        widgets.dlink((self.pictures, "value"), (self.view, "pictures"))
        self.run_again = self.button("Run Again", self._record)
        self.new_deal = self.button("New Deal", self._deal)
        self.failed_case = self.button("Failed Case", self._deal_failed_case)
        buttons = [self.run_again, self.new_deal, self.failed_case]
        self.lay_out(control_row(*self.chooser.controls, *buttons, self.pictures), self.view)
        self._shell = get_ipython()
        if self._shell is not None:
            self._shell.events.register("post_run_cell", self._notice_new_code)
        self.attempt(self._record)

    def close(self) -> None:
        """Remove the panel."""
        if self.comm is not None and self._shell is not None:
            self._shell.events.unregister("post_run_cell", self._notice_new_code)
        super().close()

    def _deal(self) -> None:
        self.chooser.deal()
        self._record()

    def _deal_failed_case(self) -> None:
        results = [last_result(watched.name) for watched in self._watched]
        cases = [result.case[0] for result in results if result and result.case]
        deals = [case for case in cases if case == [] or is_list_of_cards(case)]
        if not deals:
            self._record()
            names = " or ".join(watched.name for watched in self._watched)
            self.say(f"No check of {names} has just failed on a list of cards.")
            return
        self.chooser.type_in(checked_deal(deals[0]))
        self._record()
        self.say("These are the cards that your last check failed on.")

    def _record(self) -> None:
        self.recordings = [record(each.function, self.chooser.cards) for each in self._watched]
        self._versions = self._current_versions()
        pairs = list(zip(self._watched, self.recordings, strict=True))
        for each, made in pairs:
            each.printed = made.printed
        # labkit's source would give the exercise away.
        self.view.show([lane_of(made, each.label, each.is_hers) for each, made in pairs])
        is_cut = any(recording.cut_short for recording in self.recordings)
        self.say(f"Cut short: only the first {STEPS_KEPT:,} steps are kept." if is_cut else "")

    def _current_versions(self) -> list[object]:
        pairs = zip(self._watched, self.recordings, strict=False)
        return [watched.version(recording.functions) for watched, recording in pairs]

    def _notice_new_code(self, _result: object = None) -> None:
        self.view.stale = self._current_versions() != self._versions

    def _answer_page(self, _widget: object, message: object, _buffers: object) -> None:
        if message == {"wants": "recording"} and self.view.stale:
            self.attempt(self._record)


class StepPlayer(_Player):
    """Plays a sort or a shuffle step by step, beside its source."""

    def __init__(
        self,
        function: Rearranger | None = None,
        cards: Iterable[Card] | None = None,
        *,
        pictures: bool = False,
        images: Images | None = None,
    ) -> None:
        watched = Watched("selection_sort", function)
        super().__init__(f"Step by step: {watched.name}", [watched], cards, pictures, images)


class SortRace(_Player):
    """Plays two sorts on the same deal. Each comparison and each swap takes one step."""

    def __init__(
        self,
        first: Rearranger | None = None,
        second: Rearranger | None = None,
        cards: Iterable[Card] | None = None,
        *,
        pictures: bool = False,
        images: Images | None = None,
    ) -> None:
        watched = [Watched("selection_sort", first), Watched("bubble_sort", second)]
        super().__init__("Race", watched, cards, pictures, images)
