"""BlackJack: the rules, the game, its exact odds and a simulator."""

import lazy_loader

# Each name in __init__.pyi is imported when it is first used, so only the odds load NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
