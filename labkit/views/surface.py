"""The green cloth that cards are laid on."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import traitlets

from labkit.cards.card import PICTURE_NAMES, Card
from labkit.errors import BadType
from labkit.views.bundling import bundle
from labkit.views.card_widget import CardWidget, Images


@dataclass(frozen=True)
class CardRow:
    """A row of cards. None is an empty place, and `face_down` holds positions in the row."""

    cards: Sequence[Card | None]
    label: str = ""
    face_down: Collection[int] = ()
    note: str = ""

    def for_page(self) -> list[str]:
        """The row as the page is told it, which never includes what a face-down card is."""
        names = []
        for place, card in enumerate(self.cards):
            if card is None:
                names.append("empty")
            elif place in self.face_down:
                names.append("back")
            else:
                names.append(PICTURE_NAMES[card.rank])
        return [self.label, self.note, " ".join(names)]


class CardSurface(CardWidget):
    """A table top to draw rows of cards on. Put it in a VBox with your buttons.

        surface = CardSurface()
        surface.show_row("Dealer", parse_cards("9H KS"), face_down=[1])
        surface.show_row("You", parse_cards("AS 6D"), note="soft 17")
        surface.message = "Hit or stand?"

    `pictures=False` draws the cards as strings. `images=load_images(folder)` uses your own set.
    """

    _esm = bundle("views/surface.js")
    _css = bundle("views/surface.css")

    message = traitlets.CUnicode().tag(sync=True)
    # Its items have no trait of their own, since checking them would slow every click.
    _page_rows: traitlets.List[list[str]] = traitlets.List().tag(sync=True)
    card_texts = traitlets.Dict().tag(sync=True)  # What to write on a card in place of its name.
    _hidden_shuffles = traitlets.Int().tag(sync=True)

    def __init__(self, *, pictures: bool = True, images: Images | None = None) -> None:
        super().__init__(pictures=pictures, images=images)
        self._rows: list[CardRow] = []

    def show_row(
        self, label: str, cards: Iterable[Card], face_down: Iterable[int] = (), note: object = ""
    ) -> None:
        """Draw the row with this label, in place of what it held before.

        `face_down` lists the positions to hide: [1] hides the second card. `note` is
        written beside the label.
        """
        if not isinstance(label, str):
            raise BadType('A row needs its label first, as in show_row("You", cards).')
        new = CardRow(_as_cards(cards), label, _as_positions(face_down), str(note))
        labels = [row.label for row in self._rows]
        place = labels.index(label) if label in labels else len(labels)
        rows = [*self._rows[:place], new, *self._rows[place + 1 :]]
        # The other rows are left as they are, since a check makes thousands of these calls.
        page_rows = self._page_rows
        self._show(rows, [*page_rows[:place], new.for_page(), *page_rows[place + 1 :]])

    @property
    def shown_rows(self) -> list[list[str]]:
        """Each row's label, note and cards, as a player sees them."""
        return self._page_rows

    def clear(self) -> None:
        """Take away every row, and the message."""
        self.show_rows([])
        self.message = ""

    def show_rows(self, rows: Iterable[CardRow]) -> None:
        """Replace all the rows at once, as labkit's own panels do."""
        copies = [CardRow(tuple(row.cards), row.label, row.face_down, row.note) for row in rows]
        self._show(copies, [row.for_page() for row in copies])

    def _show(self, rows: list[CardRow], page_rows: list[list[str]]) -> None:
        before = _hidden_cards(self._rows)
        after = _hidden_cards(rows)
        self._rows = rows
        # The page may know that face-down cards moved, but not where to.
        if before != after and sorted(before) == sorted(after):
            with self.hold_sync():
                self._page_rows = page_rows
                self._hidden_shuffles += 1
        elif page_rows != self._page_rows:
            self._page_rows = page_rows


def _hidden_cards(rows: list[CardRow]) -> list[Card]:
    hidden = []
    for row in rows:
        for place, card in enumerate(row.cards):
            if card is not None and place in row.face_down:
                hidden.append(card)
    return hidden


def _as_cards(cards: object) -> list[Card]:
    if isinstance(cards, str):
        raise BadType(f"A row needs cards, not a string. Try parse_cards({cards!r}).")
    if not hasattr(cards, "__iter__"):
        if hasattr(cards, "cards"):
            kind = type(cards).__name__
            raise BadType(f"A row needs a list of cards, not a {kind}. Its list is its .cards.")
        raise BadType(f"A row needs a list of cards, not {cards!r}. For one card, write [card].")
    row = list(cards)
    for card in row:
        if not isinstance(card, Card):
            raise BadType(f"A row can hold only cards, and {card!r} is a {type(card).__name__}.")
    return row


def _as_positions(face_down: object) -> frozenset[int]:
    if hasattr(face_down, "__iter__"):
        positions = list(face_down)
        if all(type(place) is int and place >= 0 for place in positions):
            return frozenset(positions)
    raise BadType(
        f"face_down is a list of positions, counted from 0, not {face_down!r}. "
        "To hide the second card, write face_down=[1]."
    )
