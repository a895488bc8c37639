"""Where each page stands on the claims. A call sees one page, so a hostile page can sway no other."""

import math
from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel, Field

from crew.agents.fact_checker.witnesses import body_name
from crew.agents.judge import ask_judge
from crew.agents.pages import NumberedPage
from crew.dossier import UNNAMED, Dossier, NearMiss, Note, PageCheck, Ruling, Source, Statement
from crew.evidence.doubts import Doubts, Refusals
from crew.evidence.notes import drop_notes
from crew.extractive.guards.objections import objection
from crew.extractive.judge import Judge, Pair
from crew.llm.prompts import clip, fence
from crew.llm.replies import ClaimId, Items, Line, Reply, StanceWord
from crew.llm.team import Team
from crew.runtime.threads import in_parallel
from crew.settings.originals import is_reworded
from crew.sources.retrieval import in_turns
from crew.text.bm25 import Index
from crew.text.languages import written_in
from crew.text.words import estimate_tokens, terms, wording

_LEAST_PAGE_TOKENS = 5000
_CLAIMS = 60  # for a page, besides its own. On real pages, the likeliest 60 had 93% of all rulings.
_ALIKE_CLAIMS = 30
_FOREIGN_CLAIMS = 40
_CLAIMS_PER_PROMPT = 130
_OWN = ("", "own", "self", "none", "null", "unstated")


class _Ruling(BaseModel):
    claim: ClaimId
    stance: StanceWord
    sentences: Items[int] = []
    credit: Line | None = Field(default=None, alias="from")
    instead: Line | None = None
    lacks: Line | None = None


class _Rulings(Reply):
    rulings: Items[_Ruling]
    behind: Line | None = None


def cross_check_pages(team: Team, dossier: Dossier, sources: Sequence[Source], page_tokens: int) -> None:
    """Put each of these pages before the model with the claims that are new to it."""
    checks = {check.source: check for check in dossier.page_checks}
    ranking, notes = _ClaimRanking(dossier.statements), dossier.notes
    jobs = []
    for source in sources:
        seen = checks[source.id].statements_seen if source.id in checks else 0
        own = [note for note in notes if note.source == source.id]
        lost = checks[source.id].lost if source.id in checks else []
        if claims := ranking.for_page(source, {*lost, *(note.claim for note in own)}, seen):
            jobs.append(_PageJob(source, claims, own, max(page_tokens, _LEAST_PAGE_TOKENS)))
    in_parallel(lambda job: job.ask(team), jobs, team.config.settings.concurrency)
    for job in jobs:
        if job.source.id not in checks:
            dossier.page_checks.append(PageCheck(source=job.source.id))
            checks[job.source.id] = dossier.page_checks[-1]
        check = checks[job.source.id]
        check.statements_seen, check.behind = len(dossier.statements), check.behind or job.behind
        if job.rulings is None:
            check.is_judged = False
            _fall_back(team, dossier, job)
        else:
            dossier.rulings += job.rulings
            dossier.near_misses += job.near_misses


def second_look(team: Team, dossier: Dossier, entailment: Judge | None) -> None:
    """Have the doubted rulings judged afresh. A reworded `judge` sees every supporting one."""
    statements = dossier.statements_by_id()
    waiting = ("doubted", "ruled") if is_reworded(team.config, "judge") else ("doubted",)
    support = [ruling for ruling in dossier.rulings if ruling.stance == "supports"]
    fresh = [ruling for ruling in support if ruling.standing in ("doubted", "ruled")]
    doubted = [ruling for ruling in fresh if ruling.standing in waiting]
    pages = {name: NumberedPage(dossier.source(name)) for name in {ruling.source for ruling in doubted}}
    pairs = []
    for ruling in doubted:
        page, claim = pages[ruling.source], statements[ruling.claim].text
        heading = " | ".join(filter(None, [clip(page.source.title, 25), page.source.publisher]))
        pairs.append(Pair(claim, page.with_context(ruling.quote, claim), heading, page.source.published))
    for ruling, stance in zip(doubted, ask_judge(team, pairs), strict=True):
        if stance is None:
            ruling.standing = "unjudged"
        else:
            ruling.standing = "ruled" if stance == "supports" else "overruled"
    upheld = [ruling for ruling in fresh if ruling.standing == "ruled"]
    pairs = [Pair(statements[r.claim].text, r.quote, dossier.source(r.source).title) for r in upheld]
    stances = entailment(pairs) if entailment else ["supports"] * len(pairs)
    for ruling, verdict in zip(upheld, stances, strict=True):
        ruling.standing = "upheld" if verdict == "supports" else "overruled"


def _is_asked_of(source: Source, statement: Statement) -> bool:
    """A check's claims are put to every page. An audit has too many, so they go to the pages cited."""
    return statement.raised_by == "user" if statement.cited is None else source.id in statement.cited


class _ClaimRanking:
    """Ranks claims for a page by the share of their words that it has, the rare words counting most.

    Figures are left out, since a page that contradicts a claim has other ones.
    """

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        self._terms = {item.id: wording(item.text) for item in statements}
        self._index = Index(item.text for item in statements)
        self._languages = {item.id: written_in(item.text) for item in statements}
        counts = Counter(term for own in self._terms.values() for term in own)
        self._weights = {term: math.log(1 + len(statements) / count) for term, count in counts.items()}

    def for_page(self, source: Source, own: set[str | None], seen: int) -> list[Statement]:
        """Its own claims, the user's, and the likeliest others. Those in other languages rank apart.

        To them are added those most like each of its own, which are the likeliest rivals.
        """
        new = [item for item in self._statements[seen:] if item.raised_by != "dispute"]
        chosen = {item.id for item in new if item.id in own or _is_asked_of(source, item)}
        present = set(terms(f"{source.title}\n{source.text}"))
        others = [item.id for item in new if item.id not in chosen and item.kind == "fact"]
        others.sort(key=lambda name: -self._share(name, present))
        among = set(others)
        alike = in_turns(self._most_like(name, among) for name in sorted(self._terms.keys() & own))
        language = written_in(source.text[:3000])
        foreign = [name for name in others if self._languages[name] != language]
        chosen.update(others[:_CLAIMS], alike[:_ALIKE_CLAIMS], foreign[:_FOREIGN_CLAIMS])
        return [item for item in new if item.id in chosen]

    def _most_like(self, name: str, among: set[str]) -> list[str]:
        found = (self._statements[n].id for n in self._index.best(sorted(self._terms[name]), 10))
        return [other for other in found if other in among][:2]

    def _share(self, name: str, present: set[str]) -> float:
        own = sorted(self._terms[name])
        total = sum(self._weights[term] for term in own)
        return sum(self._weights[term] for term in own if term in present) / total if total else 0


class _PageJob:
    """One page and the claims that it is asked about."""

    def __init__(self, source: Source, claims: list[Statement], notes: list[Note], tokens: int) -> None:
        self.source, self.notes = source, notes
        self.behind = ""
        self.rulings: list[Ruling] | None = None
        """None unless every part of the page was judged."""
        self.near_misses: list[NearMiss] = []
        self._claims, self._tokens = claims, tokens
        self._cited = [claim for claim in claims if source.id in (claim.cited or ())]

    def ask(self, team: Team) -> None:
        team.record.raise_if_stopped()
        team.record.say(
            f"Checking: {clip(self.source.title or self.source.url, 25)} ({self.source.publisher})"
        )
        page, room = NumberedPage(self.source), team.room("cross_check")
        focus = " ".join(claim.text for claim in self._cited or self._claims)
        shown = page.within(self._tokens, focus, [note.quote for note in self.notes])
        if self._cited and len(shown) < len(page):
            text = f"{self.source.url} is long, so only the parts nearest to its claims were checked."
            team.record.notice("page_incomplete", text)
        found: list[_Ruling] = []
        for lines in self._claim_lists(room // 2):

            def values(part: list[int], claims: str = fence(lines)) -> dict[str, object]:
                return {"page": page.fenced(part), "claims": claims}

            for _, reply in team.ask_in_parts(
                "cross_check", _Rulings, shown, values, room, splits_refused=False, shared=["claims"]
            ):
                if reply is None:
                    return
                found += reply.rulings
                self.behind = self.behind or clip(reply.behind or "", 40)
        self.rulings = self._admitted(found, page, team)

    def _claim_lists(self, tokens: int) -> list[list[str]]:
        own = {note.claim for note in self.notes}
        lists: list[list[str]] = [[]]
        size = 0
        for claim in self._claims:
            facets = ["noted here"] if claim.id in own else []
            if claim in self._cited:
                facets.append("cited here")
            if claim.kind == "opinion":
                facets.append(f"opinion of {claim.attributed_to}")
            line = f"{claim.id} ({', '.join(facets)}) {claim.text}" if facets else f"{claim.id} {claim.text}"
            size += estimate_tokens(line)
            if lists[-1] and (size > tokens or len(lists[-1]) == _CLAIMS_PER_PROMPT):
                lists.append([])
                size = estimate_tokens(line)
            lists[-1].append(line)
        return lists

    def _admitted(self, found: Sequence[_Ruling], page: NumberedPage, team: Team) -> list[Ruling]:
        """One ruling a claim. Where a page in parts says both, its correction stands."""
        claims = {claim.id: claim for claim in self._claims}
        refusals, doubts = Refusals(self.source), Doubts(self.source)
        unsure = {note.claim for note in self.notes if note.confidence == "low"}
        rulings: dict[str, Ruling] = {}
        for item in sorted(found, key=lambda item: item.stance != "contradicts"):
            claim, quote = claims.get(item.claim), page.quote(item.sentences)
            if not claim or not quote or claim.id in rulings:
                continue
            ruling = Ruling(claim=claim.id, source=self.source.id, stance="supports", quote=quote)
            ruling.credit = _credit(item.credit)
            if item.stance == "contradicts" and claim.kind == "fact":
                is_usable = item.instead and not refusals.of(item.instead)
                ruling.stance = "contradicts"
                ruling.instead = item.instead if item.instead and is_usable else " ".join(quote.split())
            elif item.stance != "supports":
                self._note_near_miss(claim, quote, clip(item.lacks or "", 60))
                continue
            elif lack := refusals.of(claim.text):
                team.record.trace("support_refused", source=self.source.id, claim=claim.text, lacks=lack)
                self._note_near_miss(claim, quote, lack)
                continue
            elif claim.id in unsure or doubts.of(claim.text, quote):
                ruling.standing = "doubted"
            rulings[claim.id] = ruling
        return list(rulings.values())

    def _note_near_miss(self, claim: Statement, quote: str, lacks: str) -> None:
        if claim in self._cited:
            self.near_misses.append(NearMiss(claim=claim.id, source=self.source.id, quote=quote, lacks=lacks))


def _credit(given: str | None) -> str:
    if (given or "").casefold() in _OWN:
        return ""
    name = body_name(given or "")
    return name if name and name.casefold() != UNNAMED else UNNAMED


def _fall_back(team: Team, dossier: Dossier, job: _PageJob) -> None:
    """The page's notes stay, as not judged, where word matching finds no fault with them."""
    source, record = job.source, team.record
    record.notice(
        "not_judged", f"“{clip(source.title or source.url, 25)}” was not judged, so it verifies nothing."
    )
    refused = [note for note in job.notes if objection(note.text, note.quote, source.title)]
    drop_notes(dossier, refused, record.notice, record.trace)
