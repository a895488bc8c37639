"""The books of a run: which pages were read, what they claim, and who confirms or contradicts it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

from crew.dossier import Claim, Dispute, Note, Origin, Source
from crew.errors import ConfigError
from crew.evidence.origins.grouping import Origins
from crew.evidence.verdicts import ENGLISH
from crew.extractive.answers import Answer, are_rivals
from crew.extractive.balance import balance
from crew.extractive.disputes import conflict
from crew.extractive.docket import Docket, RaisedBy, Rulings
from crew.extractive.guards.objections import is_verbatim, objection
from crew.extractive.guards.topics import implied_title
from crew.extractive.hearings import Hearings
from crew.extractive.judge import Judge
from crew.extractive.leads import Lead, Page
from crew.extractive.twins import reads_like
from crew.settings.labels import ReasonLabels
from crew.text.words import words

_OWN_QUOTE = 2.0  # more promising than any passage that was merely looked up
_ARTICLES = ("a", "an", "the")


class Ledger:
    """Add sources, then their notes, then `check()`; repeat each round. Use it from one thread."""

    def __init__(
        self,
        judge: Judge,
        min_sources: int = 2,
        pairs_per_claim: int = 4,
        trust_reader: bool = True,
        origins: Origins | None = None,
        reasons: ReasonLabels = ENGLISH,
    ) -> None:
        if min_sources < 2:
            raise ConfigError(
                f"min_sources is {min_sources}, but a claim needs two origins. Set it to 2 or more."
            )
        self._origins = origins or Origins()
        self._hearings = Hearings(judge, self._origins, min_sources, trust_reader)
        self._min_sources = min_sources
        self._pairs_per_claim = pairs_per_claim
        self._trust_reader = trust_reader
        self._pages: dict[str, Page] = {}
        self._reasons = reasons
        self._dockets: list[Docket] = []
        self._by_wording: dict[tuple[str, ...], list[Docket]] = {}
        self._answers: dict[Docket, Answer] = {}
        self._abridged: list[tuple[Docket, Note]] = []
        self._books: tuple[list[Claim], list[Dispute]] | None = None

    def add_source(self, source: Source) -> None:
        if known := self._pages.get(source.id):
            if known.source.model_copy(update={"user_written": source.user_written}) != source:
                raise ValueError(f"Two different sources have the id {source.id}.")
            return
        self._origins.add(source)
        user_written = source.user_written or self._origins.is_user_written(source.id)
        self._pages[source.id] = Page(source.model_copy(update={"user_written": user_written}))
        self._books = None

    def add_note(self, note: Note) -> bool:
        """Files a note under its claim. False if its quote is not on the page or cannot support it."""
        page = self._pages.get(note.source)
        text = " ".join(note.text.split())
        if not page or page.source.tier == "blocked" or note.quote not in page.source.text:
            return False
        title = implied_title(text, note.quote, page.source)
        if objection(text, note.quote, title):
            return bool(note.unabridged) and self.add_note(_unabridged(note))
        docket = self._find(text) or self._open(text, "reader", note.question)
        is_trusted = self._trust_reader and note.confidence != "low" and not note.unabridged
        is_trusted = is_trusted and title == page.source.title  # a borrowed subject may be the wrong one
        if docket.raised_by == "user":
            is_trusted = is_trusted and note.kind == "fact"
        else:
            docket.raised_by = "reader"
            if note.kind == "opinion":  # an opinion does not become a fact by being repeated as one
                docket.claim.kind = "opinion"
                docket.claim.attributed_to = docket.claim.attributed_to or _holder(note, page.source)
        docket.claim.head_start = max(docket.claim.head_start, note.head_start)
        is_settled = is_trusted or is_verbatim(text, note.quote)
        lead = Lead(page.source, note.quote, "supports", _OWN_QUOTE, is_settled, title)
        docket.noted.append(lead)
        self._file(docket, [lead])
        if note.unabridged:
            self._abridged.append((docket, note))
        return True

    def add_answer(self, answer: Answer, question: int) -> None:
        """Files a possible answer to a question. It becomes a claim only if the judge finds it stated."""
        docket = self._find(answer.text) or self._open(answer.text, "reader", question)
        docket.claim.answer = answer.value
        self._answers[docket] = answer
        for rank, (source_id, quote) in enumerate(answer.quotes):
            source = self._pages[source_id].source
            if source.tier == "blocked" or quote not in source.text:
                continue
            lead = Lead(source, quote, "supports", _OWN_QUOTE - rank / 100, is_verbatim(answer.text, quote))
            if lead not in docket.noted and not objection(answer.text, quote, source.title):
                docket.noted.append(lead)
                self._file(docket, [lead])

    def add_claim(self, text: str) -> str:
        """Files a user's own claim and gives its id. It stays in `claims`, supported or not."""
        self._books = None
        return self._open(text, "user", 0).claim.id

    def check(self, *, thorough: bool = True) -> None:
        """Checks every claim against the pages that it has not met yet, in two calls of the judge at most.

        Unless `thorough`, it makes only the first, and leaves the second to a later check.
        """
        self._books = None
        self._look_up()
        self._hearings.hear(self._dockets, self._answers, is_last_call=False)
        self._restore_abridged()
        self._raise_rivals()
        if thorough:
            self._look_up()
            self._lend_quotes()
            self._hearings.hear(self._dockets, self._answers, is_last_call=True)
        self._oppose_answers()

    @property
    def sources(self) -> list[Source]:
        return [page.source for page in self._pages.values()]

    @property
    def origins(self) -> list[Origin]:
        self._balance()  # an origin known only through relays appears once a quote names it
        return self._origins.all()

    @property
    def claims(self) -> list[Claim]:
        """Ids last for the whole run, so those of claims that are left out leave gaps."""
        return list(self._balance()[0])

    @property
    def disputes(self) -> list[Dispute]:
        return list(self._balance()[1])

    @property
    def _rulings(self) -> Rulings:
        return self._hearings.rulings

    def _find(self, text: str) -> Docket | None:
        namesakes = self._by_wording.get(_wording(text), [])
        return next((docket for docket in namesakes if not objection(docket.claim.text, text)), None)

    def _open(self, text: str, raised_by: RaisedBy, question: int) -> Docket:
        docket = Docket(Claim(id=f"C{len(self._dockets) + 1}", text=text, question=question), raised_by)
        self._dockets.append(docket)
        self._by_wording.setdefault(_wording(text), []).append(docket)
        return docket

    def _file(self, docket: Docket, leads: Sequence[Lead]) -> None:
        if leads:
            docket.leads += leads
            docket.allowance = self._pairs_per_claim
            self._books = None

    def _look_up(self) -> None:
        pages = list(self._pages.values())
        for docket in self._dockets:
            # An answer comes with every sentence that gives it; those that only look alike would mislead.
            if docket.claim.kind == "fact" and docket not in self._answers:
                unread = (page for page in pages[docket.pages_searched :] if page.source.tier != "blocked")
                leads = (lead for page in unread for lead in page.leads(docket.claim.text))
                self._file(docket, [lead for lead in leads if self._hearings.is_worth_judging(docket, lead)])
                docket.pages_searched = len(pages)

    def _restore_abridged(self) -> None:
        """Where the judge finds that shortening changed a sentence, the whole sentence is the claim."""
        abridged, self._abridged = self._abridged, []
        for docket, note in abridged:
            if not docket.upheld("supports", self._rulings):
                self.add_note(_unabridged(note))

    def _lend_quotes(self) -> None:
        """Tries each claim's quote on the claims that read like it and are as well supported."""
        voices = {d: min(d.voices(self._rulings, self._origins), self._min_sources) for d in self._dockets}
        for docket, other in permutations(self._dockets, 2):
            if (
                0 < voices[docket] <= voices[other]
                and other not in self._answers
                and reads_like(docket, other)
            ):
                heard = {lead.source.id for lead in other.upheld("supports", self._rulings)}
                for own in docket.noted[:1]:
                    lead = replace(own, promise=0, is_settled=False, title="")
                    is_new = own.source.id not in heard and lead not in other.borrowed
                    if is_new and not objection(other.claim.text, own.quote, own.source.title):
                        other.borrowed.append(lead)
                        other.leads.append(lead)

    def _oppose_answers(self) -> None:
        """Two answers to a question that has only one contradict each other."""
        quotes = {d: [lead.quote for lead in d.upheld("supports", self._rulings)] for d in self._answers}
        for a, b in combinations(self._answers, 2):
            if are_rivals(self._answers[a], self._answers[b], [*quotes[a], *quotes[b]]):
                _oppose(a, b)

    def _raise_rivals(self) -> None:
        """Makes a claim of the other side of each contradiction."""
        for docket in list(self._dockets):
            for lead in docket.upheld("contradicts", self._rulings):
                _oppose(docket, self._stating(lead, docket) or self._open_rival(lead, docket.claim.question))

    def _stating(self, lead: Lead, opponent: Docket) -> Docket | None:
        """The claim that already says what a contradicting quote says."""
        for docket in self._dockets:
            is_stated = docket.claim.kind == "fact" and any(
                own.source.id == lead.source.id and lead.quote in own.quote
                for own in docket.upheld("supports", self._rulings)
            )
            if is_stated and conflict(opponent.claim.text, docket.claim.text, lead.source.title):
                return docket
        return None

    def _open_rival(self, lead: Lead, question: int) -> Docket:
        text = " ".join(lead.quote.split())
        rival = self._find(text) or self._open(text, "dispute", question)
        own = Lead(lead.source, lead.quote, "supports", _OWN_QUOTE, is_settled=True)
        if own not in rival.noted:
            rival.noted.append(own)
            self._file(rival, [own])
        return rival

    def _balance(self) -> tuple[list[Claim], list[Dispute]]:
        if self._books is None:
            sources = {source.id: source for source in self.sources}
            self._books = balance(
                self._dockets, self._rulings, sources, self._origins, self._min_sources, self._reasons
            )
        return self._books


def _oppose(a: Docket, b: Docket) -> None:
    if a is not b and b not in a.rivals:
        a.rivals.append(b)
        b.rivals.append(a)


def _unabridged(note: Note) -> Note:
    return note.model_copy(update={"text": note.unabridged, "unabridged": None})


def _wording(text: str) -> tuple[str, ...]:
    return tuple(word for word in words(text) if word not in _ARTICLES)


def _holder(note: Note, source: Source) -> str | None:
    """Who holds an opinion. A name that the page does not have is the Reader's invention."""
    page = " ".join([source.title, source.publisher, *source.authors, source.text]).casefold()
    name = " ".join((note.attributed_to or "").split())
    return name if name and name.casefold() in page else source.publisher or None
