"""Bringing a report up to date. Code says which sentences may change, and the rest stay word for word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from crew.agents.claims import claim_line, credit, dates_of, draft_line, fit_claims
from crew.agents.editor import audited_versions
from crew.agents.roles import Agents
from crew.agents.written import RewrittenSentence, WrittenSentence
from crew.dossier import Block, Dossier, Draft, Section, Sentence
from crew.evidence.audit.brevity import allowances
from crew.evidence.audit.drafts import Rejected, as_finding, audit
from crew.evidence.carried import with_rivals
from crew.evidence.verdicts import weakest
from crew.llm.prompts import fence, fit
from crew.llm.replies import Items, Reply
from crew.llm.team import Team
from crew.settings.labels import Labels


class _Addition(WrittenSentence):
    after: int = 0


class _Updates(Reply):
    replace: Items[RewrittenSentence]
    remove: Items[int] = []
    add: Items[_Addition] = []
    answered: Items[int] = []


@dataclass
class _Slot:
    """A sentence of the earlier report, and what takes its place."""

    sentence: Sentence
    heading: str
    place: str = ""
    is_stale: bool = False
    now: list[Sentence] = field(default_factory=list)
    added: list[Sentence] = field(default_factory=list)

    @property
    def draft(self) -> Draft:
        old = self.sentence
        return Draft(old.text, tuple(old.claims), old.kind, tuple(old.calculations), self.place)


def revise(dossier: Dossier, team: Team, agents: Agents, labels: Labels) -> None:
    """Without a capable model or a usable reply, claims in their own words stand in for the Writer."""
    slots = list(_slots(dossier, labels))
    revision = _Revision(dossier, slots)
    wanted = [
        change.claim for change in dossier.changes if change.claim and change.claim != change.before_claim
    ]
    if (wanted or any(slot.is_stale for slot in slots)) and team.is_capable("update"):
        team.begin("update")
        team.record.say("Updating the report")
        if updates := _ask(team, dossier, slots):
            wanted = revision.follow(updates, agents, labels, team)
    revision.apply(wanted, labels)
    if dossier.claims and not dossier.summary:
        dossier.summary = agents.writer.summary(dossier, [])


def _slots(dossier: Dossier, labels: Labels) -> Iterator[_Slot]:
    """In the order that `_Revision.apply` takes them."""
    yield from (_Slot(sentence, labels.conclusion) for sentence in dossier.summary)
    for section in dossier.sections:
        for block in section.blocks:
            yield from (_Slot(sentence, section.title) for sentence in block.sentences)
            for row in block.rows:
                for column, cell in zip([*block.columns, *[""] * len(row.cells)], row.cells, strict=False):
                    if cell:
                        yield _Slot(cell, section.title, f"{row.label}, {column}")


def _ask(team: Team, dossier: Dossier, slots: Sequence[_Slot]) -> _Updates | None:
    claims, room = dossier.claims_by_id(), team.room("update")
    lines, heading = [], ""
    for number, slot in enumerate(slots, 1):
        if slot.heading != heading:
            lines.append(f"## {(heading := slot.heading)}")
        lines.append(f"[{number}] {'(out of date) ' if slot.is_stale else ''}{draft_line(slot.draft)}")
    changes = []
    for change in dossier.changes:
        was = f"{change.before_claim} ({change.before_status}) {change.before}" if change.before else ""
        now = claim_line(dossier, claims[change.claim]) if change.claim else ""
        changes.append(f"{change.kind}: {' → '.join(filter(None, [was, now]))}")
    cited = dict.fromkeys(name for slot in slots if slot.is_stale for name in slot.sentence.claims)
    others = [claim_line(dossier, claims[name]) for name in cited if name in claims]
    return team.ask(
        "update",
        _Updates,
        sentences=fence(fit(lines, room // 2)),
        changes=fence(fit_claims(team, "update", changes, room // 3)),
        claims=fence(fit(others, room // 8)),
        missing=fence(f"{number}. {gap}" for number, gap in enumerate(dossier.missing, 1)),
    )


class _Revision:
    def __init__(self, dossier: Dossier, slots: Sequence[_Slot]) -> None:
        self._dossier, self._slots, self._claims = dossier, slots, dossier.claims_by_id()
        self._before = dossier.earlier.claims_by_id()
        self._successors = {c.before_claim: c.claim for c in dossier.changes if c.claim != c.before_claim}
        self._unplaced: list[Sentence] = []
        for slot in slots:
            slot.is_stale = self._is_stale(slot)
            slot.now = self._stand_ins(slot.sentence) if slot.is_stale else [self._marked(slot.sentence)]

    def follow(self, updates: _Updates, agents: Agents, labels: Labels, team: Team) -> list[str]:
        """Take the Writer's edits that pass the audit. Gives the claims of the additions that did not."""
        slots, dossier = dict(enumerate(self._slots, 1)), self._dossier
        stale = {number: slot for number, slot in slots.items() if slot.is_stale}
        replaced = [(stale[item.number], item) for item in updates.replace if item.number in stale]
        versions = [(slot, item.draft(slot.place)) for slot, item in replaced]
        changed = {change.claim for change in dossier.changes}
        additions = [
            (slots.get(item.after), item.draft()) for item in updates.add if changed.intersection(item.claims)
        ]
        drafts = [draft for _, draft in [*versions, *additions]]
        passed = audited_versions(dossier, drafts, agents.writer, agents.auditor, labels, team.record)
        for number in stale.keys() & updates.remove:
            stale[number].now = []
        for slot, draft in versions:
            slot.now = [passed[draft]] if draft in passed else slot.now
        for after, draft in additions:
            if draft in passed:
                (after.added if after and not after.place else self._unplaced).append(passed[draft])
        dossier.missing = [gap for n, gap in enumerate(dossier.missing, 1) if n not in updates.answered]
        return [name for _, draft in additions for name in draft.claims if name in changed]

    def apply(self, wanted: Sequence[str], labels: Labels) -> None:
        """`wanted` are the claims to be listed at the end, unless a sentence has them."""
        dossier, slots = self._dossier, iter(self._slots)
        dossier.summary = self._conclusion([next(slots) for _ in dossier.summary])
        for section in dossier.sections:
            for block in section.blocks:
                block.sentences = _in_place([next(slots) for _ in block.sentences])
                for row in block.rows:
                    row.cells = [cell and self._cell(next(slots)) for cell in row.cells]
            section.blocks = [block for block in section.blocks if block.all_sentences()]
        body = [
            item for section in dossier.sections for block in section.blocks for item in block.all_sentences()
        ]
        stated = {name for sentence in [*dossier.summary, *body, *self._unplaced] for name in sentence.claims}
        unstated = [name for name in dict.fromkeys(wanted) if name not in stated]
        if listed := [*self._unplaced, *(as_finding(self._claims[name]) for name in unstated)]:
            title = labels.follow_up.additions.format(date=dossier.date)
            dossier.sections.append(Section(title=title, blocks=[Block(kind="list", sentences=listed)]))

    def _conclusion(self, slots: Sequence[_Slot]) -> list[Sentence]:
        """An addition for which it has no room goes to the end of the report."""
        for slot in reversed(slots):
            if allowances([sentence.text for sentence in _in_place(slots)]):
                self._unplaced, slot.added = slot.added + self._unplaced, []
        return _in_place(slots)

    def _cell(self, slot: _Slot) -> Sentence | None:
        """Under a table's headings a claim in its own words would say more than it does."""
        if slot.is_stale and slot.now == self._stand_ins(slot.sentence):
            self._unplaced += [sentence for sentence in slot.now if sentence not in self._unplaced]
            return None
        return slot.now[0] if slot.now else None

    def _is_stale(self, slot: _Slot) -> bool:
        """A claim that only gained or lost a source leaves the words alone, unless they came from that."""
        dossier, names = self._dossier, slot.sentence.claims
        if any(name in self._successors or name not in self._claims for name in names):
            return True
        pairs = [(self._before[name], self._claims[name]) for name in names]
        if any((old.status == "disputed") != (new.status == "disputed") for old, new in pairs):
            return True
        quotes = {item.quote for _, new in pairs for item in new.support}
        if all(item.quote in quotes for old, _ in pairs for item in old.support):
            return False
        credits = {new.id: credit(dossier, new) for _, new in pairs}
        dates = {new.id: dates_of(dossier, new) for _, new in pairs}
        result = audit(slot.draft, self._claims, dossier.topic, credits, dossier.language, dates)
        return isinstance(result, Rejected)

    def _stand_ins(self, sentence: Sentence) -> list[Sentence]:
        """Its claims as they now are, with any that stand against them."""
        names = [self._successors.get(name, name) for name in sentence.claims]
        own = [name for name in dict.fromkeys(names) if name and name in self._claims]
        open_ = [dispute.claims for dispute in self._dossier.disputes if dispute.resolution == "unresolved"]
        rivals = with_rivals(own, open_).difference(own, self._before)
        return [as_finding(self._claims[name]) for name in [*own, *sorted(rivals)]]

    def _marked(self, sentence: Sentence) -> Sentence:
        status = weakest(self._claims[name] for name in sentence.claims)
        is_judgement = sentence.kind == "analysis" and status == "verified"
        return sentence.model_copy(update={"status": "unverified" if is_judgement else status})


def _in_place(slots: Sequence[_Slot]) -> list[Sentence]:
    """A stand-in that a neighbour has already is not said twice."""
    kept = {slot.sentence.text for slot in slots if not slot.is_stale}
    sentences = []
    for slot in slots:
        for sentence in [*slot.now, *slot.added]:
            if sentence.text not in kept or (not slot.is_stale and sentence in slot.now):
                kept.add(sentence.text)
                sentences.append(sentence)
    return sentences
