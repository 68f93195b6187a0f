"""The failures that a user can act on."""

from mindsift.models.errors import InputError as InputError


class PassingFault(InputError):
    """The cluster failed, not the input, so the stage is worth trying again."""
