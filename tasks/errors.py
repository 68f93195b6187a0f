"""The failure that a user can act on."""


class InputError(Exception):
    """Shown without a traceback. It names the file and the cause, never post text or a user name."""
