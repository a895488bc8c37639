"""Disagreement that code can see. A judge's "contradicts" counts only with one of these conflicts."""

import re
from collections.abc import Iterable, Sequence

from crew.evidence.timeliness import names_period
from crew.extractive.guards.contrasts import opposite, other_measure, without_counterparts
from crew.extractive.guards.hedges import hedge
from crew.extractive.guards.subjects import has_other_subject
from crew.extractive.words import chinese, english, pattern
from crew.text.clauses import split_clauses
from crew.text.dates import take_dates
from crew.text.figures import Figures, figures
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.numbers import Quantity
from crew.text.words import HAN, language_of, overlap, wording

SAME_THING = 0.6  # the share of a claim's wording that a passage about the same thing has
_SAME_SCOPE = 0.4
SAME_STATEMENT = 0.75

# In "the 2021 conference", or in a title, the year says which one is meant.
_EDITION = re.compile(r"""\b[Tt]he \d{4} \w|(?<!\w)['"‘“《]\d{4}""")
_BEFORE_FIGURE = re.compile(rf"[{HAN}]+(?= ?\d)")
_FUNCTION_CHARACTER = re.compile(rf"[的了]|{chinese('function_character')}|{chinese('approximately')}")
_SCOPING = pattern("narrows_scope")

# Statements that give one thing a name: who holds an office, what the capital is, who won.
_WORD = r"[A-Z][^\W\d_]*(?:[-'’][^\W\d_]{2,})*"
_NAME = rf"{_WORD}(?:(?:(?<=\b[A-Z])\.)? (?:{english('name_particle')} )?{_WORD})*"
_END = r"(?=[,.;(]|$| and | since | as of )"
_ROLE = r"(?:[Tt]he |[A-Z]\w+['’]s )[^,.;()]{3,80}?"
_HAN_ROLE = rf"[{HAN}\w]{{2,20}}{chinese('office')}"
_HAN_NAME = rf"[{HAN}·]{{2,12}}"
_HOLDINGS = tuple(
    re.compile(form)
    for form in (
        rf"^(?P<name>{_NAME}) (?:is|serves as|remains|has been) (?:now |currently )?(?P<role>{_ROLE}){_END}",
        rf"^(?P<role>{_ROLE}) is (?:now |currently )?(?P<name>{_NAME}){_END}",
        rf"^(?P<name>{_NAME}) was (?P<role>the (?:first|only|last) [^,.;()]{{3,80}}?){_END}",
        rf"^(?P<role>The (?:first|only|last) [^,.;()]{{3,80}}?) was (?P<name>{_NAME}){_END}",
        rf"^(?P<role>{_HAN_ROLE})[是为](?P<name>{_HAN_NAME})(?=[，。；]|$)",
        rf"^(?P<name>{_HAN_NAME})(?:是|现任|担任)(?P<role>{_HAN_ROLE})(?=[，。；]|$)",
    )
)
_INCUMBENT = pattern("incumbent")
_SHARED = re.compile(rf"\b{english('shared_role')}\b")


def conflict(claim: str, passage: str, title: str = "") -> str | None:
    """How the passage disagrees with the claim about the same thing, or None."""
    if holders := other_holder(claim, passage):
        return holders
    context = f"{title}\n{passage}"
    if language_of(claim) != language_of(passage) or other_measure(claim, passage):
        return None
    contrast = opposite(claim, passage)
    claim = without_counterparts(claim, passage)
    if overlap(claim, context) < SAME_THING or not _same_predicate(claim, passage):
        return None
    if missing_name(claim, context) or not _same_scope(claim, passage, title) or hedge(claim, passage):
        return None
    if has_other_subject(claim, passage):
        return None
    ours, theirs = figures(claim), figures(passage)
    unshared = wording(claim) ^ wording(passage)
    amount, date = _other_amount(ours, theirs, unshared), _other_date(ours, theirs)
    if ours.amounts and names_period(claim) != names_period(passage):
        return None
    if amount and _names_its_own(claim, context) and _names_its_own(passage, claim):
        return None
    if date and _EDITION.search(claim):
        return None
    if amount and date:  # last year's figure and this year's are both right
        return None
    if polarity_differs(claim, passage):
        is_denial = not amount and not date and overlap(claim, context) >= SAME_STATEMENT
        return "opposite statements" if is_denial and not contrast else None
    if contrast:
        return contrast if not date and overlap(claim, context) >= SAME_STATEMENT else None
    return amount or date


def gives_other_figure(claim: str, other: str) -> bool:
    """Whether two texts on one subject have different figures for what may be the same thing."""
    unshared = wording(claim) ^ wording(other)
    return bool(_other_amount(figures(claim), figures(other), unshared)) and not has_other_subject(
        claim, other
    )


def group_disputes(rivalries: Iterable[tuple[str, str]], order: Sequence[str]) -> list[list[str]]:
    """Joins pairs of claim ids into one group for each matter, with its claims in `order`."""
    groups: list[set[str]] = []
    for pair in rivalries:
        joined = set(pair).union(*(group for group in groups if not group.isdisjoint(pair)))
        groups = [group for group in groups if group.isdisjoint(pair)] + [joined]
    sides = [sorted(group, key=order.index) for group in groups]
    return sorted(sides, key=lambda ids: order.index(ids[0]))


def _same_scope(claim: str, passage: str, title: str) -> bool:
    """A passage that says much else may give its figure for a part, a place or a period."""
    if overlap(passage, f"{title}\n{claim}") >= _SAME_SCOPE:
        return True
    clauses = split_clauses(passage)
    return not any(_SCOPING.match(clause.strip()) for clause in clauses) and any(
        figures(clause).amounts and overlap(clause, f"{title}\n{claim}") >= SAME_STATEMENT
        for clause in clauses
    )


def _same_predicate(claim: str, passage: str) -> bool:
    """Names and units aside, is the same thing said? A bridge's length is no rival to its height."""
    amounts = figures(claim).amounts
    units = {a.after for a in amounts if a.unit} | wording(" ".join(a.text for a in amounts))
    predicate = wording(re.sub(r"\b[A-Z][A-Za-z]*", " ", claim)) - units or wording(claim)
    return len(predicate & wording(passage)) >= SAME_THING * len(predicate)


def _names_its_own(text: str, other: str) -> bool:
    """Whether the Chinese words before a figure name something that the other text lacks.

    Without capitals or spaces, this is what tells 湖东工厂 from 湖西工厂, and 产量 from 出口量.
    """
    naming = "".join(_BEFORE_FIGURE.findall(take_dates(text)[1]))
    return any(character not in other for character in _FUNCTION_CHARACTER.sub("", naming))


def _other_amount(ours: Figures, theirs: Figures, unshared: frozenset[str]) -> str | None:
    for amount in ours.amounts:
        if any(amount.agrees(other) for other in theirs.amounts):
            continue
        for other in theirs.amounts:
            if _same_measure(amount, other, unshared) and not any(other.agrees(own) for own in ours.amounts):
                return f"{amount.text} against {other.text}"
    return None


def _same_measure(a: Quantity, b: Quantity, unshared: frozenset[str]) -> bool:
    if a.bound == b.bound == "exact" and {a.before, b.before} <= unshared and a.before.isascii():
        return False  # "produces 126 GWh" and "exports 9 GWh"
    if a.unit or b.unit:
        return a.unit == b.unit
    return a.after == b.after if a.after and b.after else a.before == b.before


def _other_date(ours: Figures, theirs: Figures) -> str | None:
    for date in ours.dates:
        if all(date.clashes(other) for other in theirs.dates):
            for other in theirs.dates:
                if all(other.clashes(own) for own in ours.dates):
                    return f"{date.text} against {other.text}"
    return None


def other_holder(claim: str, passage: str) -> str | None:
    """Names both holders, if the two texts give the same unique role to different names."""
    ours, theirs = _holding(claim), _holding(passage)
    if not ours or not theirs or ours[1] != theirs[1]:
        return None
    if wording(ours[0]) & wording(passage) or wording(theirs[0]) & wording(claim):
        return None  # a shorter or former name of the same holder
    return f"{ours[0]} against {theirs[0]}"


def _holding(text: str) -> tuple[str, frozenset[str]] | None:
    """The name and the terms of the role, with its figures: the 2019 winner is not the 2020 winner."""
    for form in _HOLDINGS:
        if (match := form.search(text)) and wording(match["name"]) and not _SHARED.search(match["role"]):
            role = match["role"]
            return match["name"], wording(_INCUMBENT.sub("", role)).union(re.findall(r"\d+", role))
    return None
