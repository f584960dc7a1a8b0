"""The errors that labkit raises for bad input."""

import traceback

__all__: list[str] = []


class _PlainError(Exception):
    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the student's own lines and the message, and none of labkit's."""
        lines = [
            f"Line {number}:  {source.line}"
            for (frame, number), source in zip(
                traceback.walk_tb(self.__traceback__),
                traceback.extract_tb(self.__traceback__),
                strict=True,
            )
            if frame.f_globals.get("__name__") == "__main__"
        ]
        kind = "TypeError" if isinstance(self, TypeError) else "ValueError"
        return [*lines, f"{kind}: {self}"]


class BadValue(_PlainError, ValueError):
    """A value that is not allowed, or a move that is not legal now."""


class BadType(_PlainError, TypeError):
    """A value of the wrong kind."""
