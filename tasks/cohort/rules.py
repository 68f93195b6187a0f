"""The options of a cohort build, checked before any work starts."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from dateutil.relativedelta import relativedelta

from mindsift.tasks.errors import InputError


@dataclass(frozen=True)
class Period:
    """From `start` up to but not including `end`, in UTC."""

    start: datetime = datetime(1970, 1, 1)
    end: datetime = datetime(9999, 1, 1)


@dataclass(frozen=True)
class Rules:
    min_posts: int = 100
    controls: int = 12
    period: Period = Period()
    match_period: bool = False
    before_diagnosis: int | None = None


def parse_period(since: str | None, until: str | None) -> Period:
    """Both ends are included, whether they name a year, a month, a day or a second."""
    period = Period(
        _span(since, "--since")[0] if since else Period.start,
        _span(until, "--until")[1] if until else Period.end,
    )
    if period.start >= period.end:
        raise InputError(f"--since {since} is after --until {until}")
    return period


def _span(text: str, option: str) -> tuple[datetime, datetime]:
    try:
        if date := re.fullmatch(
            r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?|(\d{4})(\d\d)(\d\d)", text.strip()
        ):
            fields = [int(field) for field in date.groups() if field]
            year, month, day = (*fields, 1, 1)[:3]
            length = (relativedelta(years=1), relativedelta(months=1), relativedelta(days=1))[len(fields) - 1]
            return datetime(year, month, day), datetime(year, month, day) + length
        moment = datetime.fromisoformat(text.strip())
        moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
        return moment, moment + timedelta(seconds=1)
    except ValueError, OverflowError:
        raise InputError(
            f"{option} {text}: write the year first, as in 2016, 2016-12 or 2016-12-31"
        ) from None
