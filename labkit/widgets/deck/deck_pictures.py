"""How a deck panel uses the three functions that a student writes in 03_image_deck."""

from functools import cached_property

from labkit.cards.card import CARDS, PICTURE_NAMES, Card, spoken_name
from labkit.cards.card_sets import load_images
from labkit.cards.pictures import packed_picture, pictures_folder
from labkit.cards.png import data_url
from labkit.errors import UserError
from labkit.exercises.student_function import StudentFunction
from labkit.exercises.values import same, show
from labkit.views.card_widget import Images
from labkit.widgets.core.versions import version_of

HAND_SIZE = 5
HAND_STEP = 0.3  # of a card's width
LARGEST_HAND = (900, 280)


class DeckPictures:
    """The deck's pictures: a given set, or else what load_pictures loads, or else labkit's."""

    def __init__(
        self,
        load: StudentFunction,
        side: StudentFunction,
        hand: StudentFunction,
        images: Images | None,
    ) -> None:
        self._load, self._side, self._hand = load, side, hand
        self._given = self.images = images
        self._loaded_by = version_of(None)

    @cached_property
    def _packed(self) -> Images:
        """labkit's pictures for visible_side, which chooses one but has no need of its pixels."""
        return {name: packed_picture(name) for name in PICTURE_NAMES}

    def reload(self) -> bool:
        """Load the pictures if load_pictures has changed, and say whether it had."""
        loader = self._load.function if self._load.is_student_code else None
        if self._given is not None or version_of(loader) == self._loaded_by:
            return False
        self.images = None  # If the new function fails, the old set is gone.
        self._loaded_by = version_of(None)
        if loader is not None:
            loaded = self._load(list(CARDS), pictures_folder())
            # A set takes 19 MB, so it is kept only if some pixel of it differs from labkit's.
            names = loaded.keys() & PICTURE_NAMES
            if not all(same(loaded[name], packed_picture(name)) for name in names):
                self.images = {"back": load_images()["back"], **loaded}
        self._loaded_by = version_of(loader)
        return True

    def sides(self, cards: list[Card], face_up: bool) -> dict[Card, str]:
        """The name of the picture that shows for each card."""
        if not self._side.is_student_code:
            return {card: str(card) if face_up else "back" for card in cards}
        pictures = self.images or self._packed
        return {card: self._name_of(card, face_up, pictures) for card in cards}

    def hand(self, cards: list[Card], sides: dict[Card, str]) -> str:
        """The top cards, pasted together by hand_image, as HTML."""
        pictures = self.images or load_images()
        top = cards[:HAND_SIZE]
        images = [pictures[sides[card]].convert("RGBA") for card in top]
        hand = self._hand(images, round(images[0].width * HAND_STEP))
        spoken = ("face-down card" if sides[card] == "back" else spoken_name(card) for card in top)
        alt = f"The top cards as one image: {', '.join(spoken)}"
        return f'<img class="labkit-hand" alt="{alt}" src="{data_url(hand, LARGEST_HAND)}">'

    def _name_of(self, card: Card, face_up: bool, pictures: Images) -> str:
        # The page already has every picture, so it needs only to be told which one was chosen.
        chosen = self._side(card, face_up, dict(pictures))
        likely = (str(card), "back", *pictures)
        for name in likely:
            if pictures[name] is chosen:
                return name
        for name in likely:
            if same(chosen, pictures[name]):
                return name
        raise UserError(
            f"For {show(card)}, your visible_side returned a picture that is not one of "
            "`pictures`. Its check can tell you more."
        )
