"""Dates and clock times as people write them. pandas does the parsing."""

import re

import pandas as pd

_CLOCK = re.compile(r"(\d{1,3})([:.])([0-5]\d)(?:\2([0-5]\d(?:\.\d+)?))? ?([AP]M)?", re.I)
_MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_SPELLINGS = [  # each rewrites a way of writing into the plain one
    (r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+|(?<=\d)(st|nd|rd|th)\b", ""),
    (r"([上下])午 ?(.*)", lambda match: f"{match[2]} {'AM' if match[1] == '上' else 'PM'}"),
    (
        r"(\d+)[时点](?:(\d+)分?)?(?:(\d+)秒)?",
        lambda m: ":".join(f"{int(g):02}" for g in m.groups("0")),
    ),
    (r"^(\d\d?)月(\d\d?)[日号] ?", r"2000-\1-\2 "),  # no year is given, so any leap year will do
    (r"^(\d+)年(\d+)月(?:(\d+)[日号])? ?", lambda m: f"{m[1]}-{m[2]}-{m[3] or 1} "),
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)?$", lambda m: f"{m[1]}-{m[2]}-{m[3] or 1}"),
    (r"^(\d\d?)\.(\d\d?)\.$", r"2000-\2-\1"),
    (_MONTH, r"\1"),
    (r"^([a-z]{3})-(\d\d)$", r"1-\1-\2"),  # as Excel writes a month and a year
]
_DAY_AND_TIME = (
    r"^(?P<day>.*?)(?:[ ,T]+(?P<time>\d\d?[:.]\d\d[\d:.]*(?: ?[AP]M)?))?(?: UTC| GMT)? ?$"
)
_ORDERS = ["%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%d-%b-%Y", "%b-%d-%Y", "%Y-%b-%d"]
_ORDERS += ["%d-%m-%y", "%m-%d-%y", "%y-%m-%d", "%d-%b-%y", "%b-%d-%y"]
_ORDERS += ["%Y-%m", "%m-%Y", "%b-%Y", "%b-%d", "%d-%b"]


def to_hours(cells: pd.Index) -> pd.Series:
    """Clock times as hours, indexed by the cell; NaN for any other cell."""
    return pd.Series([_hours(cell) for cell in _respell(cells)], cells, dtype=float)


def readings_as_dates(cells: pd.Index) -> list[pd.Series]:
    """Each reading that fits the most cells, indexed by the cell. Two mean that it is unclear."""
    if re.match(r"\d{4}[-/]\d\d?[-/]", cells[0]):
        standard = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)
        if standard.notna().all():
            return [pd.Series(standard, cells)]
    parts = _respell(cells).str.extract(_DAY_AND_TIME, flags=re.I | re.S)
    days = pd.Index(parts["day"].str.replace(r"[-/., ]+", "-", regex=True))
    times = pd.to_timedelta(parts["time"].fillna("0:00").map(_hours).to_numpy(float), unit="h")
    readings: list[pd.Series] = []
    for order in _ORDERS:
        if _parse(days[:: len(days) // 20 + 1], order).notna().any():
            readings.append(pd.Series(_parse(days, order) + times.round("ms"), cells))
    most = max((reading.count() for reading in readings), default=0)
    best = [reading for reading in readings if reading.count() == most]
    return [reading for reading in best if reading is best[0] or not reading.equals(best[0])]


def _parse(days: pd.Index, order: str) -> pd.DatetimeIndex:
    if "%y" not in order.lower():
        days, order = days + "-2000", order + "-%Y"
    dates = pd.to_datetime(days, format=order, errors="coerce", utc=True)
    return dates.where((dates.year > 1700) & (dates.year < 2200))  # or else it is some code


def _respell(cells: pd.Index) -> pd.Index:
    for pattern, plain in _SPELLINGS:
        cells = cells.str.replace(re.compile(pattern, re.I), plain, regex=True)
    return cells


def _hours(cell: str) -> float:
    if not (match := _CLOCK.fullmatch(cell)):
        return float("nan")
    hours, _, minutes, seconds, half = match.groups()
    whole = int(hours) % 12 + 12 * (half.upper() == "PM") if half else int(hours)
    return whole + int(minutes) / 60 + float(seconds or 0) / 3600
