"""A place in a panel for a table or a plot, and the pieces of HTML that they are made from."""

from collections.abc import Iterable, Sequence

import traitlets

from labkit.views.bundling import bundle
from labkit.views.view import View


class HtmlView(View):
    """Shows `html`, in which any text of a student's must be escaped, and announces `spoken`."""

    _esm = bundle("views/html_view.js")
    _css = bundle("views/html_view.css")

    html = traitlets.Unicode().tag(sync=True)
    spoken = traitlets.Unicode().tag(sync=True)

    def show(self, html: str, spoken: str = "") -> None:
        """Replace what is shown."""
        with self.hold_sync():
            self.html = html
            self.spoken = spoken


def signed(number: float, places: int = 2) -> str:
    """A number with its sign: "+0.25", "−1.18", "0.00"."""
    if round(number, places) == 0:
        return f"{0:.{places}f}"
    return f"{number:+.{places}f}".replace("-", "−")


def percent(share: float, places: int = 2) -> str:
    """A gain or a loss as a percentage: "−1.18%"."""
    return signed(100 * share, places) + "%"


def table(caption: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table in which the first cell of each row is its heading."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = ""
    for name, *values in rows:
        cells = "".join(f"<td>{value}</td>" for value in values)
        body += f'<tr><th scope="row">{name}</th>{cells}</tr>'
    return f'<table class="labkit-table"><caption>{caption}</caption><tr>{head}</tr>{body}</table>'


def note(text: str) -> str:
    """A line of small print."""
    return f'<p class="labkit-quiet">{text}</p>'
