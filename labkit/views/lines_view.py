"""A run of the student's code, which the page plays line by line."""

import traitlets

from labkit.views.bundling import bundle
from labkit.views.view import View


class LinesView(View):
    """The source, the open calls and the playback controls. It needs no kernel once it is drawn."""

    _esm = bundle("views/lines_view.js")
    _css = bundle("views/lines_view.css")

    recording = traitlets.Dict().tag(sync=True)
