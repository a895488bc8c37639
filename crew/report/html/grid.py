"""Claims against origins. It is a table, which a screen reader can walk and a printer can break."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple, get_args

from crew.dossier import Claim, Origin, Report, Source, Status
from crew.report.marks import source_name, unique


@dataclass(frozen=True)
class Column:
    origin: Origin
    members: list[Source]
    relayers: list[Source]
    """Sources of other origins that pass on what this one says."""

    @property
    def copies(self) -> list[str]:
        """The other publishers that were counted as this one."""
        names = unique(map(source_name, self.members))
        return [name for name in names if name != self.origin.name] if len(self.members) > 1 else []


class Cell(NamedTuple):
    """How many of an origin's pages do each thing to a claim."""

    supports: int
    relays: int
    contradicts: int


@dataclass(frozen=True)
class Picture:
    columns: list[Column]
    groups: dict[Status, list[tuple[Claim, list[Cell]]]]
    merges: list[Column]
    """The origins that speak through several sources, whether or not a claim rests on them."""
    user_written: list[str]
    """Publishers that have a column each, and yet count as one together."""

    @property
    def cells(self) -> list[Cell]:
        return [cell for rows in self.groups.values() for _, cells in rows for cell in cells]


def picture_of(report: Report) -> Picture | None:
    """None where there is no evidence to draw. The origins that carry most come first."""
    claims = list({claim.id: claim for claim in report.checked_claims() or report.claims}.values())
    weight = Counter(name for claim in claims for name in {item.origin for item in claim.evidence})
    ranked = sorted(report.origins, key=lambda origin: -weight[origin.id])
    origins = [origin for origin in ranked if weight[origin.id]]
    if not origins:
        return None
    groups = {
        status: rows
        for status in get_args(Status)
        if (rows := [(c, [_cell(c, origin) for origin in origins]) for c in claims if c.status == status])
    }
    quoted = {item.source for claim in claims for item in claim.evidence}
    forums = unique(source_name(s) for s in report.sources if s.user_written and s.id in quoted)
    columns = [_column(origin, claims, report.sources) for origin in ranked]
    merges = [column for column in columns if len(column.members) > 1 or column.relayers]
    return Picture(columns[: len(origins)], groups, merges, forums if len(forums) > 1 else [])


def _column(origin: Origin, claims: list[Claim], sources: list[Source]) -> Column:
    speakers = {item.source for claim in claims for item in claim.evidence if item.origin == origin.id}
    return Column(
        origin,
        members=[source for source in sources if source.id in origin.sources],
        relayers=[source for source in sources if source.id in speakers and source.id not in origin.sources],
    )


def _cell(claim: Claim, origin: Origin) -> Cell:
    backers = {item.source for item in claim.support if item.origin == origin.id}
    opponents = {item.source for item in claim.dissent if item.origin == origin.id}
    own = backers.intersection(origin.sources)
    return Cell(supports=len(own), relays=len(backers - own), contradicts=len(opponents))
