"""How an agent narrows a query: `in:papers`, `in:code`, `site:DOMAIN` and `days:N` among its words."""

import re
from typing import Any

from crew.dossier import Query
from crew.text.publishers import host_of

_OPERATOR = re.compile(r"(?<![A-Za-z\d-])(?:in:(papers|code)\b|site:(\S+)|days:(\d{1,5})\b)", re.I)


def parse_query(written: str) -> Query:
    limits: dict[str, Any] = {}
    for kind, site, days in _OPERATOR.findall(written):
        if kind:
            limits["kind"] = kind.lower()
        elif days:
            limits["days"] = int(days) or None
        elif re.fullmatch(r"[a-z\d.-]+", domain := host_of(site.strip("*.,;()\"'"))):
            limits["site"] = domain.removeprefix("www.")
    return Query(text=" ".join(_OPERATOR.sub(" ", written).split()), **limits)


def operators_of(query: Query) -> list[str]:
    """Empty for a query that is not narrowed."""
    limits = {"in": query.kind != "web" and query.kind, "site": query.site, "days": query.days}
    return [f"{name}:{value}" for name, value in limits.items() if value]
