"""A check's result and a hint, each with buttons for further help beneath it."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit.exercises.exercise import Offer
from labkit.exercises.result import CheckResult, Hint

# A saved notebook has lost the buttons, and JupyterLab would show an error in their place.
_NO_ERROR = (
    "<style>.jp-OutputArea-child:has(.labkit-note) + .jp-OutputArea-child"
    ":not(:has(.jupyter-widgets *)) .jupyter-widgets {display: none}</style>"
)


@dataclass(frozen=True, repr=False)
class ResultWithHelp(CheckResult):
    """`last_offer` is shown once the last hint is open."""

    last_offer: Offer | None = None

    def _ipython_display_(self) -> None:
        _display(self, self.offers, self.last_offer)


class LastHint(Hint):
    """The last hint, which has an offer after it."""

    offer: Offer

    def _ipython_display_(self) -> None:
        _display(self, [self.offer], None)


def _display(note: CheckResult | Hint, offers: Sequence[Offer], last_offer: Offer | None) -> None:
    from IPython.display import display

    from labkit.exercises.helping.buttons import HelpBox

    # The words are an output of their own, so that they are still there in a saved notebook.
    words = {"text/plain": str(note), "text/html": note._repr_html_() + _NO_ERROR}
    display(words, raw=True)  # type: ignore[no-untyped-call]
    if last_offer:
        HelpBox([*offers, last_offer], after_hints=last_offer.label).show()
    else:
        HelpBox(offers).show()
