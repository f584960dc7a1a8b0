"""The step player, and the race: the student's own sort or shuffle, played back as cards."""

from collections.abc import Iterable

import ipywidgets as widgets

from labkit.cards.card import Card
from labkit.exercises.checking import last_result
from labkit.exercises.student_function import StudentFunction
from labkit.tracing.sorting.rearranger import Rearranger, is_list_of_cards
from labkit.tracing.sorting.recording import STEPS_KEPT, Recording, checked_deal, record
from labkit.views.card_widget import Images
from labkit.widgets.core.panel import Panel, control_row, set_visible
from labkit.widgets.core.versions import after_each_cell, version_of
from labkit.widgets.sorting.deal_chooser import TYPED_IN, DealChooser
from labkit.widgets.sorting.in_place import must_work_in_place
from labkit.widgets.sorting.step_view import StepView, lane_of


class _Player(Panel):
    """Records some functions on one deal, and has the page play them."""

    def __init__(
        self,
        title: str,
        functions: list[StudentFunction],
        cards: Iterable[Card] | None,
        pictures: bool,
        images: Images | None,
    ) -> None:
        super().__init__(title, functions)
        self._versions: list[object] = []
        self.recordings: list[Recording] = []
        order = "Sorted" if "shuffle" in functions[0].name else "Shuffled"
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
        after_each_cell(self.notice_new_code)
        self.attempt(self._record)

    def withdraw(self) -> None:
        self.recordings = []
        self.view.show([])

    def refresh(self) -> None:
        """Offer Failed Case only while there is one."""
        set_visible(self.failed_case, bool(self._failed_deals()))

    def notice_new_code(self) -> None:
        """Tell the page whether the student has changed the recorded code, or failed a check."""
        self.view.stale = self._current_versions() != self._versions
        self.refresh()

    def _deal(self) -> None:
        self.chooser.deal()
        self._record()

    def _failed_deals(self) -> list[list[Card]]:
        deals = []
        for function in self.functions:
            result = last_result(function.name)
            if result and result.case:
                deal = result.case[0]
                if deal == [] or is_list_of_cards(deal):
                    deals.append(deal)
        return deals

    def _deal_failed_case(self) -> None:
        if deals := self._failed_deals():  # A click can still arrive after the button was hidden.
            self.chooser.type_in(checked_deal(deals[0]))
            self._record()
            self.say("These are the cards that your last check failed on.")

    def _record(self) -> None:
        if self.chooser.order.value == TYPED_IN:
            self.chooser.deal()  # If the box cannot be read, the last deal must not stand in.
        self.recordings = [
            record(each.function, self.chooser.cards, in_place=must_work_in_place(each))
            for each in self.functions
        ]
        self._versions = self._current_versions()
        pairs = list(zip(self.functions, self.recordings, strict=True))
        for function, recording in pairs:
            function.printed = recording.printed
        lanes = []
        for function, recording in pairs:
            # labkit's source would give the exercise away.
            lanes.append(lane_of(recording, function.label, with_source=function.is_student_code))
        self.view.show(lanes)
        if any(recording.cut_short for recording in self.recordings):
            self.say(f"Cut short: only the first {STEPS_KEPT:,} steps are kept.")
        else:
            self.say("")

    def _current_versions(self) -> list[object]:
        return [version_of(each.latest) for each in self.functions]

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
        played = StudentFunction(function, default="selection_sort")
        super().__init__(f"Step by step: {played.name}", [played], cards, pictures, images)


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
        sorts = [
            StudentFunction(first, default="selection_sort"),
            StudentFunction(second, default="bubble_sort"),
        ]
        super().__init__("Race", sorts, cards, pictures, images)
