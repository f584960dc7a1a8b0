"""Draws a screen as HTML, in which all text stays text. Its style is views/game_screen.css."""

from html import escape
from itertools import groupby

from labkit.cards.card import CARDS, spoken_name, symbol_name
from labkit.exercises.screen import Screen, ScreenPart, Screens

_CARDS = {str(card): card for card in CARDS}
_GROUPS = {"row": "cloth", "message": "cloth", "button": "controls", "box": "controls"}


def screens_html(screens: Screens) -> str:
    """The screens side by side, or nothing if there are none."""
    if not screens:
        return ""
    figures = "".join(_screen_html(caption, screen) for caption, screen in screens)
    return f'<div class="labkit-screens">{figures}</div>'


def _screen_html(caption: str, screen: Screen) -> str:
    """The parts from top to bottom, under a caption. The game's own layout is not kept."""
    html = f"<figcaption>{escape(caption)}</figcaption>"
    for group, parts in groupby(screen.parts, lambda part: _GROUPS.get(part.kind, "texts")):
        inside = "".join(map(_part_html, parts))
        html += f'<div class="labkit-screen-{group}">{inside}</div>'
    if screen.printed.strip():
        html += f'<div class="labkit-screen-aside">Printed: {escape(screen.printed)}</div>'
    return f'<figure class="labkit-screen">{html}</figure>'


def _part_html(part: ScreenPart) -> str:
    label = escape(part.label)
    text = escape(part.text)
    if part.kind == "row":
        cards = "".join(map(_card_html, part.text.split()))
        heading = f"<b>{label}</b> {escape(part.note)}"
        return f'<div>{heading}<div class="labkit-screen-cards">{cards}</div></div>'
    if part.kind == "unread":
        return f'<div class="labkit-screen-aside">[{label}] {text}</div>'
    if part.kind not in ("button", "box"):
        return f"<div>{f'{label} {text}'.strip()}</div>"
    if part.is_enabled:
        return f'<span class="labkit-screen-{part.kind}">{label} {text}</span>'
    return f'<s class="labkit-screen-{part.kind}" title="Disabled">{label} {text}</s>'


def _card_html(name: str) -> str:
    if name == "back":
        return '<span role="img" aria-label="face-down card" data-suit="back"></span>'
    if name not in _CARDS:
        return ""
    card = _CARDS[name]
    about = f'role="img" aria-label="{spoken_name(card)}" data-suit="{card.suit}"'
    return f"<span {about}>{symbol_name(card)}</span>"
