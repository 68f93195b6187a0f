"""mindsift: from social-media posts to the numbers of a paper. It diagnoses nobody.

This folder is installed as the top of the package. Each name is imported when it is first asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mindsift.flows.api.claims import find_claims
    from mindsift.flows.api.symptoms import score_sentences
    from mindsift.flows.api.workspace import Workspace
    from mindsift.tasks.errors import InputError

__version__ = "0.2.0"
__all__ = ["InputError", "Workspace", "__version__", "find_claims", "score_sentences"]

_MODULES = {
    "InputError": "tasks.errors",
    "Workspace": "flows.api.workspace",
    "find_claims": "flows.api.claims",
    "score_sentences": "flows.api.symptoms",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'mindsift' has no attribute {name!r}")
        return getattr(import_module(f"mindsift.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
