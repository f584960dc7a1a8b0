"""The buttons under a check's result."""

import traitlets

from labkit.views.bundling import bundle
from labkit.views.view import View


class HelpButtons(View):
    """Sends `{"opens": label}` at a click. The button `after_hints` waits for the last hint."""

    _esm = bundle("views/help_buttons.js")
    _css = bundle("views/help_buttons.css")

    labels = traitlets.List(traitlets.Unicode()).tag(sync=True)
    after_hints = traitlets.Unicode().tag(sync=True)
    opened = traitlets.Unicode().tag(sync=True)  # The label of the one whose help is showing.
    problem = traitlets.Unicode().tag(sync=True)
