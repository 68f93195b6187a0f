"""The failure that a user can act on."""


class InputError(Exception):
    """Shown without a traceback. It names the file and the cause, never post text or a user name."""

    # Where a file is named after a user: the message with that name, for the person who gave the file.
    in_full: str | None = None
