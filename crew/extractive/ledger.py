"""Which pages were read, what they claim, and who confirms or contradicts it, as the local judge finds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

from crew.dossier import Claim, Dispute, Note, Origin, Source
from crew.errors import ConfigError
from crew.evidence.origins.grouping import Origins
from crew.evidence.verdicts import ENGLISH
from crew.extractive.answers import Answer, are_rivals
from crew.extractive.assembly import assemble, reads_like
from crew.extractive.claim_state import ClaimState, JudgeQueue, RaisedBy, Rulings
from crew.extractive.disputes import conflict
from crew.extractive.guards.objections import is_verbatim, objection
from crew.extractive.guards.subjects import implied_title
from crew.extractive.judge import Judge
from crew.extractive.quotes import Page, Quote
from crew.settings.labels import ReasonLabels
from crew.text.publishers import speaker_of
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
        origins: Origins | None = None,
        reasons: ReasonLabels = ENGLISH,
    ) -> None:
        if min_sources < 2:
            raise ConfigError(
                f"min_sources is {min_sources}, but a claim needs two origins. Set it to 2 or more."
            )
        self._origins = origins or Origins()
        self._queue = JudgeQueue(judge, self._origins, min_sources)
        self._min_sources = min_sources
        self._pairs_per_claim = pairs_per_claim
        self._pages: dict[str, Page] = {}
        self._reasons = reasons
        self._states: list[ClaimState] = []
        self._by_wording: dict[tuple[str, ...], list[ClaimState]] = {}
        self._answers: dict[ClaimState, Answer] = {}
        self._abridged: list[tuple[ClaimState, Note]] = []
        self._assembled: tuple[list[Claim], list[Dispute]] | None = None

    def add_source(self, source: Source) -> None:
        if known := self._pages.get(source.id):
            if known.source.model_copy(update={"user_written": source.user_written}) != source:
                raise ValueError(f"Two different sources have the id {source.id}.")
            return
        self._origins.add(source)
        user_written = source.user_written or self._origins.is_user_written(source.id)
        self._pages[source.id] = Page(source.model_copy(update={"user_written": user_written}))
        self._assembled = None

    def add_note(self, note: Note) -> bool:
        """Files a note under its claim. False if its quote is not on the page or cannot support it."""
        page = self._pages.get(note.source)
        text = " ".join(note.text.split())
        if not page or page.source.tier == "blocked" or note.quote not in page.source.text:
            return False
        title = implied_title(text, note.quote, page.source)
        if objection(text, note.quote, title):
            return bool(note.unabridged) and self.add_note(_unabridged(note))
        state = self._find(text) or self._open(text, "reader", note.question)
        if state.raised_by != "user":
            state.raised_by = "reader"
            if note.kind == "opinion":  # an opinion does not become a fact by being repeated as one
                state.claim.kind = "opinion"
                state.claim.attributed_to = state.claim.attributed_to or _holder(note, page.source)
        state.claim.head_start = max(state.claim.head_start, note.head_start)
        is_settled = is_verbatim(text, note.quote)
        quote = Quote(page.source, note.quote, "supports", _OWN_QUOTE, is_settled, title)
        state.noted.append(quote)
        self._file(state, [quote])
        if note.unabridged:
            self._abridged.append((state, note))
        return True

    def add_answer(self, answer: Answer, question: int) -> None:
        """Files a possible answer to a question. It becomes a claim only if the judge finds it stated."""
        state = self._find(answer.text) or self._open(answer.text, "reader", question)
        state.claim.answer = answer.value
        self._answers[state] = answer
        for rank, (source_id, text) in enumerate(answer.quotes):
            source = self._pages[source_id].source
            if source.tier == "blocked" or text not in source.text:
                continue
            quote = Quote(source, text, "supports", _OWN_QUOTE - rank / 100, is_verbatim(answer.text, text))
            if quote not in state.noted and not objection(answer.text, text, source.title):
                state.noted.append(quote)
                self._file(state, [quote])

    def add_claim(self, text: str) -> str:
        """Files a user's own claim and gives its id. It stays in `claims`, supported or not."""
        self._assembled = None
        return self._open(text, "user", 0).claim.id

    def check(self) -> None:
        """Checks every claim against the pages that it has not met yet: its best quotes, then the rest."""
        self._assembled = None
        self._look_up()
        self._queue.run(self._states, self._answers, is_last_call=False)
        self._restore_abridged()
        self._read_in_context()
        self._raise_rivals()
        self._look_up()
        self._lend_quotes()
        self._queue.run(self._states, self._answers, is_last_call=True)
        self._read_in_context()
        self._oppose_answers()

    @property
    def sources(self) -> list[Source]:
        return [page.source for page in self._pages.values()]

    @property
    def origins(self) -> list[Origin]:
        self._assemble()  # an origin known only through relays appears once a quote names it
        return self._origins.all()

    @property
    def claims(self) -> list[Claim]:
        """Ids last for the whole run, so those of claims that are left out leave gaps."""
        return list(self._assemble()[0])

    @property
    def disputes(self) -> list[Dispute]:
        return list(self._assemble()[1])

    @property
    def _rulings(self) -> Rulings:
        return self._queue.rulings

    def _find(self, text: str) -> ClaimState | None:
        namesakes = self._by_wording.get(_wording(text), [])
        return next((state for state in namesakes if not objection(state.claim.text, text)), None)

    def _open(self, text: str, raised_by: RaisedBy, question: int) -> ClaimState:
        state = ClaimState(Claim(id=f"C{len(self._states) + 1}", text=text, question=question), raised_by)
        self._states.append(state)
        self._by_wording.setdefault(_wording(text), []).append(state)
        return state

    def _file(self, state: ClaimState, quotes: Sequence[Quote]) -> None:
        if quotes:
            state.quotes += quotes
            state.allowance = self._pairs_per_claim
            self._assembled = None

    def _look_up(self) -> None:
        pages = list(self._pages.values())
        for state in self._states:
            # An answer comes with every sentence that gives it; those that only look alike would mislead.
            if state.claim.kind == "fact" and state not in self._answers:
                unread = (page for page in pages[state.pages_searched :] if page.source.tier != "blocked")
                quotes = (quote for page in unread for quote in page.quotes(state.claim.text))
                self._file(state, [quote for quote in quotes if self._queue.is_worth_judging(state, quote)])
                state.pages_searched = len(pages)

    def _restore_abridged(self) -> None:
        """Where the judge finds that shortening changed a sentence, the whole sentence is the claim."""
        abridged, self._abridged = self._abridged, []
        for state, note in abridged:
            if not state.upheld("supports", self._rulings):
                self.add_note(_unabridged(note))

    def _read_in_context(self) -> None:
        """Before a claim counts two origins, each quote is read with its neighbours and its page's title."""
        asked = []
        for state in self._states:
            if state.voices(self._rulings, self._origins) > 1:
                for quote in state.upheld("supports", self._rulings):
                    neighbours = self._pages[quote.source.id].neighbours(quote.text)
                    asked.append((state, quote, replace(quote.pair(state.claim.text), neighbours=neighbours)))
        self._queue.ask(pair for *_, pair in asked)
        for state, quote, pair in asked:
            if self._rulings[pair] == "contradicts":
                state.taken_back.add(quote.source.id)

    def _lend_quotes(self) -> None:
        """Tries each claim's quote on the claims that read like it and are as well supported."""
        voices = {d: min(d.voices(self._rulings, self._origins), self._min_sources) for d in self._states}
        for state, other in permutations(self._states, 2):
            if 0 < voices[state] <= voices[other] and other not in self._answers and reads_like(state, other):
                heard = {quote.source.id for quote in other.upheld("supports", self._rulings)}
                for own in state.noted[:1]:
                    quote = replace(own, score=0, is_settled=False, title="")
                    is_new = own.source.id not in heard and quote not in other.borrowed
                    if is_new and not objection(other.claim.text, own.text, own.source.title):
                        other.borrowed.append(quote)
                        other.quotes.append(quote)

    def _oppose_answers(self) -> None:
        """Two answers to a question that has only one contradict each other."""
        quotes = {d: [quote.text for quote in d.upheld("supports", self._rulings)] for d in self._answers}
        for a, b in combinations(self._answers, 2):
            if are_rivals(self._answers[a], self._answers[b], [*quotes[a], *quotes[b]]):
                _oppose(a, b)

    def _raise_rivals(self) -> None:
        """Makes a claim of the other side of each contradiction."""
        for state in list(self._states):
            for quote in state.upheld("contradicts", self._rulings):
                _oppose(state, self._stating(quote, state) or self._open_rival(quote, state.claim.question))

    def _stating(self, quote: Quote, opponent: ClaimState) -> ClaimState | None:
        """The claim that already says what a contradicting quote says."""
        for state in self._states:
            is_stated = state.claim.kind == "fact" and any(
                own.source.id == quote.source.id and quote.text in own.text
                for own in state.upheld("supports", self._rulings)
            )
            if is_stated and conflict(opponent.claim.text, state.claim.text, quote.source.title):
                return state
        return None

    def _open_rival(self, quote: Quote, question: int) -> ClaimState:
        text = " ".join(quote.text.split())
        rival = self._find(text) or self._open(text, "dispute", question)
        own = Quote(quote.source, quote.text, "supports", _OWN_QUOTE, is_settled=True)
        if own not in rival.noted:
            rival.noted.append(own)
            self._file(rival, [own])
        return rival

    def _assemble(self) -> tuple[list[Claim], list[Dispute]]:
        if self._assembled is None:
            sources = {source.id: source for source in self.sources}
            self._assembled = assemble(
                self._states, self._rulings, sources, self._origins, self._min_sources, self._reasons
            )
        return self._assembled


def _oppose(a: ClaimState, b: ClaimState) -> None:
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
    return name if name and name.casefold() in page else speaker_of(source.publisher, source.title) or None
