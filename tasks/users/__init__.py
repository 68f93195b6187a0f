"""Training and applying user models. Their names are here, where `--help` can read them cheaply."""

from mindsift.models.users.registry import DEFAULT_MODEL, MODELS

__all__ = ["DEFAULT_MODEL", "MODELS"]
