"""Times as exports and spreadsheets spell them. One without a zone is in UTC."""

import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from mindsift.tasks.errors import InputError
from mindsift.tasks.tables.cells import ROW, as_value
from mindsift.tasks.tables.reading import Block

type Seconds = NDArray[np.float64]

_DAY = 86_400
_EXCEL_1970 = 25_569
_NUMBER = r"^\d{1,3}([,. \x{a0}']\d{3}){3,}([.,]\d{1,2})?$|^\d+([.,]\d+)?([eE]\+?\d+)?$"
_TWO_WAYS = r"^(?P<first>\d{1,2})[/.-](?P<second>\d{1,2})[/.-](?P<year>\d{4}|\d{2}\b)"
_ADVICE = "save them like 2021-02-01, or leave them out with --column time=none"


def read_times(block: Block, is_day_first: Callable[[], bool | None]) -> Seconds:
    """Seconds since 1970; NaN where there is no time. `is_day_first` is for dates like 01/02/2021."""
    cells = block.of("time")
    if pa.types.is_temporal(cells.type):
        return _seconds(cells)
    values = as_value(cells)
    seconds = _uniform(values)
    if seconds is None:
        distinct = values.dictionary_encode()
        spelled = distinct.dictionary
        if pc.any(pc.match_substring_regex(spelled, _TWO_WAYS)).as_py():
            if (day_first := is_day_first()) is None:
                raise InputError(
                    f"{block.path}: nothing settles whether the day or the month comes first; {_ADVICE}"
                )
            order = r"\3-\2-\1" if day_first else r"\3-\1-\2"
            spelled = pc.replace_substring_regex(spelled, _TWO_WAYS, order)
            spelled = pc.replace_substring_regex(spelled, r"^(\d\d-\d\d?-)", r"20\1")
        seconds = np.append(_mixed(spelled), np.nan)[distinct.indices.fill_null(-1).to_numpy()]
    if len(bad := np.flatnonzero(~((seconds >= 0) & (seconds < 1e10)) & np.asarray(values.is_valid()))):
        row, column = block.cells[ROW][bad[0]], block.found["time"][0]
        raise InputError(
            f"{block.path}, row {row}: the column {column} does not hold a whole time; {_ADVICE}"
        )
    return seconds


def day_comes_first(blocks: Iterable[Block]) -> bool | None:
    """None if no date shows the order, or if they disagree. Nobody writes the month first with dots."""
    orders, is_dotted = set(), False
    for block in blocks:
        values = as_value(block.of("time"))
        dates = pc.extract_regex(values, _TWO_WAYS).drop_null()
        if len(dates):
            highest = [pc.max(dates.field(part).cast(pa.int8())).as_py() for part in ("first", "second")]
            orders |= {order for order, most in zip((True, False), highest, strict=True) if most > 12}
            is_dotted |= pc.any(pc.match_substring_regex(values, r"^\d+\.\d+\.")).as_py()
    return orders.pop() if len(orders) == 1 else (is_dotted and not orders) or None


def _seconds(moments: pa.Array) -> Seconds:
    micros = moments.cast(pa.timestamp("us"), safe=False).cast(pa.int64())
    return np.asarray(micros.to_numpy(zero_copy_only=False) // 1_000_000, float)


def _uniform(values: pa.Array) -> Seconds | None:
    """Plain numbers or ISO times throughout, which Arrow reads at once."""
    with suppress(pa.ArrowInvalid):
        return _from_numbers(values.cast(pa.int64()).to_numpy(zero_copy_only=False).astype(float))
    if not pc.any(pc.match_substring(values, "+")).as_py():
        with suppress(pa.ArrowInvalid):
            return _from_numbers(values.cast(pa.float64()).to_numpy(zero_copy_only=False))
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            return _seconds(values.cast(pa.timestamp("ns", zone)))
    return None


def _from_numbers(numbers: Seconds) -> Seconds:
    """Told apart by size: a year, a spreadsheet's day, 20210201, and seconds down to nanoseconds."""
    with np.errstate(all="ignore"):
        seconds = numbers / 1000.0 ** ((np.log10(numbers) - 8) // 3).clip(0)
    if (is_small := numbers < 1e8).any():
        small = numbers[is_small]
        days = np.where((small > 30_000) & (small < 60_000), np.round((small - _EXCEL_1970) * _DAY), np.nan)
        dates = np.where((small > 1990) & (small < 2100), small * 10_000 + 101, small).astype(np.int64)
        moments = pc.strptime(
            pa.array(dates * (dates > 19e6)).cast(pa.string()), "%Y%m%d", "s", error_is_null=True
        )
        seconds[is_small] = np.fmax(days, _seconds(moments))
    return np.asarray(np.floor(seconds))


def _mixed(values: pa.Array) -> Seconds:
    import pandas as pd

    is_number = pc.match_substring_regex(values, _NUMBER)
    numbers = pc.if_else(is_number, values, None)
    # A spreadsheet's 1.61E+09 has lost the day.
    numbers = pc.if_else(pc.match_substring_regex(numbers, r"^\d([.,]\d{0,5})?[eE]"), None, numbers)
    numbers = pc.replace_substring_regex(numbers, r"^(\d{1,3})\D(\d{3})\D(\d{3})\D(\d{3})", r"\1\2\3\4")
    numbers = pc.replace_substring_regex(numbers, r"^(\d{10,12})\D(\d{3})$", r"\1\2")
    seconds = _from_numbers(pc.replace_substring(numbers, ",", ".").cast(pa.float64()).to_numpy(False))
    # Without a year, the parser would take today's.
    has_year = pc.and_not(pc.match_substring_regex(values, r"(19|20)\d\d|^\d\d?-[A-Za-z]{3}-\d\d"), is_number)
    words = pc.replace_substring_regex(pc.if_else(has_year, values, None), r",| UTC$", " ")
    with warnings.catch_warnings(action="ignore"):
        moments = pd.to_datetime(
            pc.utf8_trim_whitespace(words).to_pandas(), format="mixed", utc=True, errors="coerce"
        )
    return np.asarray(np.fmax(seconds, _seconds(pa.array(moments))))
