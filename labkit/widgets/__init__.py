"""The panels: everything a student sees and clicks."""

import lazy_loader

# Each name in __init__.pyi is imported when it is first used, so a lesson loads only its own.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
