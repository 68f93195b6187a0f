"""Hold a parameter to its declaration, whether it was typed, passed from Python or sent by Prefect."""

import os
from collections.abc import Iterable
from datetime import date
from inspect import Parameter
from typing import Any, get_args, get_origin

import msgspec
from typer.models import ArgumentInfo

from mindsift.tasks.errors import InputError


def check_parameter(parameter: Parameter, value: Any) -> Any:
    """A path counts as its text, and one value as a list of one."""
    if value is None and parameter.default is None:
        return None
    kind, declared = get_args(parameter.annotation)
    name = parameter.name
    label = name.upper() if isinstance(declared, ArgumentInfo) else f"--{name.replace('_', '-')}"
    is_list = any(get_origin(each) is list for each in (kind, *get_args(kind)))
    is_several = is_list and isinstance(value, Iterable) and not isinstance(value, str)
    items = [_plain(item, kind) for item in (value if is_several else [value])]
    if any(not str(item).strip() for item in items) or (not items and parameter.default is not None):
        raise InputError(f"{label} is empty; is a variable unset?")
    try:
        value = msgspec.convert(items if is_list else items[0], kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{label}: {error}") from None
    low, high = declared.min, declared.max
    for item in value if is_list else [value]:
        if not ((low is None or item >= low) and (high is None or item <= high)):
            raise InputError(f"{label} must be " + (f"from {low} to {high:,}" if high else f"at least {low}"))
    return value


def _plain(value: Any, kind: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    value = value.item() if getattr(value, "ndim", None) == 0 else value  # one of NumPy's numbers
    is_year_or_date = type(value) is int or isinstance(value, date)
    return str(value) if is_year_or_date and str in (kind, *get_args(kind)) else value
