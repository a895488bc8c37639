"""Which claims change with time, and how recent their evidence is."""

import re
from datetime import date, timedelta

from crew.dossier import Source
from crew.text.figures import figures

_CLEARLY_NEWER = timedelta(days=14)  # pages of the same fortnight are rivals, not editions

_NOW = re.compile(
    r"\b(?:currently|now(?:adays)?|today|at present|at the moment|latest|newest|most[ -]recent(?:ly)?"
    r"|incumbent|reigning|so far|to date|as of|this (?:year|season|month|week)|(?:the|its|['’]s) current)\b"
    r"|目前|现任|现有|现为|当前|最新|如今|至今|今年|截至|迄今",
    re.IGNORECASE,
)
_LATEST = re.compile(r"(?i)\b(?:latest|newest|most[ -]recent)|最新")  # this changes overnight
_PRESENT = re.compile(r"\b(?:is|are|has|have|holds?|remains?|serves?|stands?)\b")
_PAST = re.compile(r"\b(?:was|were|had)\b")
_MOVING = re.compile(
    r"\b(?:president|minister|mayor|governor|ceo|chief|chair(?:man|woman|person)?|coach|leader|owner"
    r"|secretary|director(?! of the (?:film|movie))|head of|champions?|holder|record|prices?|priced|fees?"
    r"|toll|rate|worth|population|users|followers|subscribers|members|employees|stores|locations"
    r"|restaurants|branches|(?:the|['’]s) (?:most|best.selling|top|oldest|youngest|richest|fastest))\b",
    re.IGNORECASE,
)
_RUNNING_COUNT = re.compile(
    r"\b(?:(?:costs|employs|operates|charges|sells for)(?= (?:\w+ ){0,2}[$€£¥]?\d)|there are"
    r"|ha(?:s|ve) (?:\w+ )?(?:won|sold|published|written|released|scored|risen|reached)"
    r"|death toll|revised|updated)\b|售价|价格|人口|用户|累计|升至|增至|上调|下调|修正",
    re.IGNORECASE,
)
_HAN_OFFICE = re.compile(r"(?:总统|总理|首相|主席|市长|部长|校长|总裁|董事长|首席执行官|CEO|主教练)[是为]")
_HAN_PAST = re.compile(r"曾|首任|第.{1,3}任|时任|前任")
_PERIOD = re.compile(
    r"(?:^|\b(?:[Ii]n|[Dd]uring|[Ff]rom|[Bb]etween) )(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
    r"(?:r?uary|ch|il|e|y|ust|t?ember|ober)?\b|\b[Bb]etween \d{4} and\b"
)
_AS_OF = re.compile(r"(?:\b[Aa]s of|截至)(.{4,24})|^In (\d{4}),")
# How many days back each can reach.
_RELATIVE = {
    3: re.compile(r"(?i)\byesterday\b|昨[天日]"),
    14: re.compile(r"(?i)\b(?:last|past|this) week(?:end)?\b(?! of)|[上本]周"),
    62: re.compile(r"(?i)\b(?:last|past|this) month\b(?! of)|上个月|本月"),
    731: re.compile(r"(?i)\b(?:last|past) year\b(?! of)|去年"),
}


def days_back(text: str) -> int | None:
    """How far back a date such as "last week" lies at most. None if the text has no such date."""
    return max((days for days, words in _RELATIVE.items() if words.search(text)), default=None)


def changes_with_time(text: str) -> bool:
    """Whether a statement is of the kind that goes out of date: an office holder, a price, a count."""
    stated = figures(text)
    if _NOW.search(text) or (_RUNNING_COUNT.search(text) and stated.amounts):
        return True
    if _HAN_OFFICE.search(text):
        return not _HAN_PAST.search(text) and not stated.dates
    return bool(_PRESENT.search(text) and _MOVING.search(text) and not _PAST.search(text))


def names_period(text: str) -> bool:
    """Whether a figure may be for a part of the time only: "in May", "between 1977 and 1984"."""
    return bool(_PERIOD.search(text))


def evidence_date(quote: str, source: Source) -> str | None:
    """The date that a quote speaks of ("as of March 2024"), else that of its page."""
    if match := _AS_OF.search(quote):
        for stated in figures(match[1] or match[2]).dates:
            if stated.year:
                parts = (f"{part:02}" for part in (stated.year, stated.month, stated.day) if part)
                return "-".join(parts)
    return source.published


def is_newer(a: str | None, b: str | None, claim: str = "") -> bool:
    """Whether ISO date `a` is clearly after `b`, however inexact they are. An unknown date is neither."""
    margin = timedelta(0) if _LATEST.search(claim) else _CLEARLY_NEWER
    first, second = _period(a), _period(b)
    return bool(first and second and first[0] > second[1] and first[1] - second[0] >= margin)


def _period(text: str | None) -> tuple[date, date] | None:
    """The first and last days that a year, month or day could mean."""
    if not (match := re.match(r"(\d{4})(?:-(\d\d))?(?:-(\d\d))?", text or "")):
        return None
    year, month, day = (int(part or 0) for part in match.groups())
    try:
        return date(year, month or 1, day or 1), date(year, month or 12, day or 28)
    except ValueError:
        return None
