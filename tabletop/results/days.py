"""A daily's day runs from midnight to midnight in the server's time zone."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone

PREFIX = "daily:"
A_DAY = timedelta(days=1)


def day_at(now: datetime) -> date:
    return timezone.localdate(now, timezone.get_default_timezone())


def end_of(day: date) -> datetime:
    return datetime.combine(day + A_DAY, time.min, timezone.get_default_timezone())


def series_for(day: date) -> str:
    return f"{PREFIX}{day}"


def day_of(series: str) -> date | None:
    return date.fromisoformat(series.removeprefix(PREFIX)) if series.startswith(PREFIX) else None
