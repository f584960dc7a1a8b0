"""What every widget that has a script shares. Its other half is view.js."""

from typing import Any
from uuid import uuid4

import traitlets
from anywidget import AnyWidget


class View(AnyWidget):
    """A widget whose script ends with `export default makeView(render)`."""

    _id = traitlets.Unicode().tag(sync=True)  # anywidget does not tell a script its model's id.

    def __init__(self, **traits: Any) -> None:
        name = uuid4().hex
        super().__init__(model_id=name, _id=name, _dom_classes=["labkit-view"], **traits)
