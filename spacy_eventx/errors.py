"""The one exception that users are meant to read."""


class EventxError(ValueError):
    """Bad input or set-up. The message names the place and the cause, and needs no traceback."""
