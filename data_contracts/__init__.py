"""Each table declared once: columns, types, meaning, key and expectations."""

import pkgutil
from functools import cache
from importlib import import_module

from mindsift.data_contracts.contract import Contract


@cache
def all_contracts() -> dict[str, Contract]:
    """Every declared contract by its label."""
    # The validation module declares none, and takes seconds to import.
    names = [module.name for module in pkgutil.iter_modules(__path__) if module.name != "validation"]
    members = [member for name in names for member in vars(import_module(f"{__name__}.{name}")).values()]
    return {member.label: member for member in members if isinstance(member, Contract)}
