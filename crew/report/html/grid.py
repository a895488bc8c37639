"""The grid of claims against origins: a table, which a screen reader can walk and a printer can break."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from crew.dossier import Claim, Origin, Report, Source
from crew.report.escape import unique
from crew.report.references import source_name
from crew.report.verdicts import Outcome, counted_as, outcomes

MOST_COLUMNS = 10
_DOUBTFUL_FIRST: tuple[Outcome, ...] = ("disputed", "contradicted", "superseded", "verified", "unverified")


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
class Row:
    claim: Claim
    cells: list[Cell]
    others: list[tuple[Origin, Cell]]
    """The claim's origins that have no column."""


@dataclass(frozen=True)
class Group:
    """The claims of one kind. It is a table of its own."""

    kind: Outcome
    columns: list[Column]
    rows: list[Row]


@dataclass(frozen=True)
class Grid:
    groups: list[Group]
    merges: list[Column]
    """The origins that speak through several sources, whether or not a claim rests on them."""
    user_written: list[str]
    """Publishers that are origins of their own, and yet count as one together."""

    @property
    def cells(self) -> list[Cell]:
        cells = []
        for group in self.groups:
            for row in group.rows:
                cells += [*row.cells, *(cell for _, cell in row.others)]
        return cells


def claim_kinds(report: Report) -> dict[str, Outcome]:
    """What each claim is counted and filtered as, by id. A check has only the user's claims."""
    if not report.checked:
        return {claim.id: claim.status for claim in report.claims}
    outcome_of = outcomes(report)
    return {claim_id: counted_as(outcome_of[claim_id]) for claim_id in report.checked}


def grid_of(report: Report) -> Grid | None:
    """None where there is no evidence to draw."""
    kinds = claim_kinds(report)
    claims = [claim for claim in report.claims if claim.id in kinds]
    columns = {origin.id: _column(origin, claims, report.sources) for origin in report.origins}
    origins = _by_weight(report.origins, claims)
    if not origins:
        return None
    groups = []
    for kind in _DOUBTFUL_FIRST:
        members = [claim for claim in claims if kinds[claim.id] == kind]
        # Where all origins cannot have a column, each group shows those that bear on it most.
        ranked = origins if len(origins) <= MOST_COLUMNS else _by_weight(origins, members)
        leading, rest = ranked[:MOST_COLUMNS], ranked[MOST_COLUMNS:]
        if rows := [_row(claim, leading, rest) for claim in members]:
            groups.append(Group(kind, [columns[origin.id] for origin in leading], rows))
    quoted = {item.source for claim in claims for item in claim.evidence}
    forums = unique(source_name(s) for s in report.sources if s.user_written and s.id in quoted)
    merges = [column for column in columns.values() if len(column.members) > 1 or column.relayers]
    return Grid(groups, merges, forums if len(forums) > 1 else [])


def _by_weight(origins: list[Origin], claims: list[Claim]) -> list[Origin]:
    """Those that bear on any of the claims, the one that bears on most first."""
    weight = Counter(name for claim in claims for name in {item.origin for item in claim.evidence})
    return sorted((origin for origin in origins if weight[origin.id]), key=lambda origin: -weight[origin.id])


def _row(claim: Claim, leading: list[Origin], rest: list[Origin]) -> Row:
    heard = {item.origin for item in claim.evidence}
    others = [(origin, _cell(claim, origin)) for origin in rest if origin.id in heard]
    return Row(claim, [_cell(claim, origin) for origin in leading], others)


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
