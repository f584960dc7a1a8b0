"""The errors whose messages are meant for the person who is using labkit."""

import traceback


class UserError(Exception):
    """A message for the user. A panel shows it in place, and takes any other error for a bug."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the student's own lines and the message, and none of labkit's."""
        places = traceback.walk_tb(self.__traceback__)
        own = [place for place in places if place[0].f_globals.get("__name__") == "__main__"]
        lines = [
            f"Line {line.lineno}:  {line.line}" for line in traceback.StackSummary.extract(own)
        ]
        kind = "TypeError" if isinstance(self, TypeError) else "ValueError"
        return [*lines, f"{kind}: {self}"]


class BadValue(UserError, ValueError):
    """A value that is not allowed, or a move that is not legal now."""


class BadType(UserError, TypeError):
    """A value of the wrong kind."""
