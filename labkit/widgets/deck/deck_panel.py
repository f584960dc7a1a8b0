"""All 52 cards, with buttons to shuffle, sort and hide them."""

import ipywidgets as widgets

from labkit.cards.card import CARDS, Card, parse_cards
from labkit.cards.deck import in_rows as labkit_in_rows
from labkit.errors import BadValue, UserError
from labkit.exercises.student_function import Function, StudentFunction
from labkit.tracing.sorting.rearranger import ONLY_A_COPY, is_only_a_copy
from labkit.views.card_widget import Images
from labkit.views.surface import CardRow, CardSurface
from labkit.widgets.core.panel import Panel, control_row, styled
from labkit.widgets.core.result_types import TEXT
from labkit.widgets.core.versions import version_of
from labkit.widgets.deck.deck_pictures import DeckPictures
from labkit.widgets.deck.result_types import BUTTON, DECK, PICTURE, PICTURES, ROWS, SAME_CARDS, SIDE
from labkit.widgets.deck.student_parts import Toggle, deal_out

LONGEST_NAME = 16  # No more letters than this can be read on a card.


class DeckPanel(Panel):
    """A deck to shuffle, sort and hide. Hand it your functions, and it runs on them.

    With `pictures=True`, or a set of `images`, it has a switch between strings and pictures.
    """

    def __init__(
        self,
        *,
        card_name: Function | None = None,
        deck: Function | None = None,
        in_rows: Function | None = None,
        make_toggle: Function | None = None,
        shuffle: Function | None = None,
        sort: Function | None = None,
        load_pictures: Function | None = None,
        visible_side: Function | None = None,
        hand_image: Function | None = None,
        per_row: int = 13,
        pictures: bool = False,
        images: Images | None = None,
    ) -> None:
        if type(per_row) is not int or per_row < 1:
            raise BadValue(f"per_row must be a whole number, 1 or more, not {per_row!r}.")
        self._card_name = StudentFunction(card_name, "card_name", TEXT)
        self._deck = StudentFunction(deck, "MyDeck", DECK)
        self._in_rows = StudentFunction(in_rows, "in_rows", ROWS)
        self._shuffle = StudentFunction(shuffle, "shuffle_deck", SAME_CARDS)
        self._sort = StudentFunction(sort, "selection_sort", SAME_CARDS)
        toggle = StudentFunction(make_toggle, "make_toggle", BUTTON)
        load = StudentFunction(load_pictures, "load_pictures", PICTURES)
        side = StudentFunction(visible_side, "visible_side", SIDE)
        hand = StudentFunction(hand_image, "hand_image", PICTURE)
        optional = [self._card_name, self._deck, self._in_rows, toggle, load, side, hand]
        if images is not None:
            optional.remove(load)  # A given set is used in its place.
        listed = [function for function in optional if function.handed is not None]
        pictures = any([pictures, images, load_pictures, visible_side, hand_image])
        self.surface = CardSurface(pictures=pictures, images=images)
        super().__init__("A deck of cards", [*listed, self._shuffle, self._sort])

        self.cards = list(CARDS)
        self.face_up = True
        self._per_row = per_row
        self._dealt_by: object = None
        self._pictures = DeckPictures(load, side, hand, images)
        self.toggle = self.button("Hide Deck", self._turn_over)
        self._toggle = Toggle(toggle, self.toggle)
        self._hand = None if hand_image is None else widgets.HTML()
        self.shuffle = self.button("Shuffle", self._shuffle_cards, primary=True)
        self.sort = self.button("Sort", self._sort_cards)
        self.switch = self._make_switch() if pictures else None
        controls = [self.shuffle, self.sort, self.toggle]
        if self.switch is not None:
            controls.append(self.switch)
        below = [] if self._hand is None else [self._hand]
        # The buttons come first, so that the student sees them under the cell that has just run.
        self.lay_out(control_row(*controls), self.surface, below=below)
        self.say("52 cards, face up.")
        self.attempt(lambda: self._show(self._latest_cards(), self.face_up))

    def withdraw(self) -> None:
        """Keep the cards, but draw them with the student's latest code, or plainly if it fails."""
        try:
            self._show(self.cards, self.face_up)
        except UserError:
            if self.face_up:
                sides = {card: str(card) for card in self.cards}
            else:
                sides = dict.fromkeys(self.cards, "back")
            self.surface.use_images(self._pictures.images)
            rows = [_row(row, sides) for row in labkit_in_rows(self.cards, self._per_row)]
            self._draw(texts={}, rows=rows, hand="")

    def _make_switch(self) -> widgets.Checkbox:
        switch = widgets.Checkbox(True, description="Pictures", indent=False)
        widgets.dlink((switch, "value"), (self.surface, "pictures"))
        return styled(switch, "labkit-right")

    def _shuffle_cards(self) -> None:
        moved, why = self._rearrange(self._shuffle)
        if moved:
            self.say("Shuffled.")
        else:
            self.say(f"No card moved when {self._shuffle.label} ran.{why}")

    def _sort_cards(self) -> None:
        _, why = self._rearrange(self._sort)
        if self.cards == sorted(self.cards):
            self.say("Sorted.")
        else:
            self.say(f"The cards are not in order after {self._sort.label}.{why}")

    def _rearrange(self, function: StudentFunction) -> tuple[bool, str]:
        """Run a shuffle or a sort. Gives whether any card moved, and why not, if that is known."""
        cards = self._latest_cards()
        before = self.cards
        returned = function(cards)
        self._show(cards, self.face_up)
        moved = cards != before
        why = f" {ONLY_A_COPY}" if is_only_a_copy(before, cards, returned) else ""
        return moved, why

    def _turn_over(self) -> None:
        cards = self._latest_cards()
        was_face_up = self.face_up
        self._toggle.follow(was_face_up)
        self._show(cards, self._toggle.press())
        still = "still " if self.face_up == was_face_up else ""
        side = "up" if self.face_up else "down"
        self.say(f"The cards are {still}face {side}.")

    def _latest_cards(self) -> list[Card]:
        """A copy of the cards, which are dealt afresh whenever the student's deck class changes."""
        if (version := version_of(self._deck.function)) != self._dealt_by:
            self.cards = deal_out(self._deck)
            self._dealt_by = version
        return list(self.cards)

    def _show(self, cards: list[Card], face_up: bool) -> None:
        """Lay the cards out. The student's code all runs first, so a failure changes nothing."""
        if self._pictures.reload():
            self.surface.use_images(self._pictures.images)
        texts = self._card_texts()
        sides = self._pictures.sides(cards, face_up)
        rows = [_row(row, sides) for row in self._in_rows(list(cards), self._per_row)]
        hand = "" if self._hand is None else self._pictures.hand(cards, sides)
        self._toggle.follow(face_up)

        self.cards = cards
        self.face_up = face_up
        self._draw(texts, rows, hand)

    def _draw(self, texts: dict[str, str], rows: list[CardRow], hand: str) -> None:
        with self.surface.hold_sync():
            self.surface.card_texts = texts
            self.surface.show_rows(rows)
        if self._hand is not None:
            self._hand.value = hand

    def _card_texts(self) -> dict[str, str]:
        if not self._card_name.is_student_code:
            return {}
        return {str(card): self._card_name(card.rank)[:LONGEST_NAME] for card in CARDS}


def _row(cards: list[Card], sides: dict[Card, str]) -> CardRow:
    """The row as it looks, which is with the wrong card if visible_side chose its picture."""
    face_down = {place for place, card in enumerate(cards) if sides[card] == "back"}
    seen = []
    for card in cards:
        if sides[card] in ("back", str(card)):
            seen.append(card)
        else:
            seen.append(parse_cards(sides[card])[0])
    return CardRow(seen, face_down=face_down)
