"""Words that the checks of all games share."""

from collections.abc import Sequence

from labkit.cards.card import Card, symbol_name
from labkit.exercises.screen import Screen, ScreenPart

# It stands for the right game, once a short shoe has run out.
ANY_CARDS = Screen((ScreenPart("text", text="The shoe runs out here. Any new cards will do."),))


def cards_in_words(cards: Sequence[Card]) -> str:
    """Such as "K♠ Q♦", or "no cards"."""
    return " ".join(map(symbol_name, cards)) or "no cards"


def stage_heading(titles: Sequence[str], tested: int, broken: int) -> str:
    """The first line of a failure. A test of one stage can break the rule of another."""
    stage = f"{broken} of {len(titles)}"
    title = titles[broken - 1]
    if broken != tested:
        return f"Stage {stage} needs another look: {title}. It shows in a test of stage {tested}."
    heading = f"Stage {stage} is next: {title}."
    if tested == 1:
        return heading
    if tested == 2:
        return f"✓ Stage 1 is done. {heading}"
    return f"✓ Stages 1 to {tested - 1} are done. {heading}"
