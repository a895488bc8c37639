"""Where each claim goes back to, and whether anyone else could know it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pydantic import BaseModel

from crew.agents.fact_checker.witnesses import body_name, rulings_for, witness
from crew.dossier import Dossier, Ruling, Statement
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import ClaimId, Items, Line, Reply
from crew.llm.team import Team
from crew.runtime.threads import in_batches, in_parallel

_CLAIMS_PER_PROMPT = 80
_SHARED_CLAIMS_PER_PROMPT = 20  # each gets a line of reply
_QUOTE_TOKENS = 60
_QUOTES = 3
_TRIES = 2  # for a claim that a reply leaves out


class _Body(BaseModel):
    name: Line
    only: Items[ClaimId] = []
    public: Items[ClaimId] = []


class _Primary(Reply):
    bodies: Items[_Body] = []
    self_praise: Items[ClaimId] = []
    changing: Items[ClaimId] = []


class _Knowledge(BaseModel):
    claim: ClaimId
    only: Line | None


class _FirstHand(Reply):
    claims: Items[_Knowledge]


def find_primary_sources(team: Team, dossier: Dossier, quotes: int) -> None:
    """A claim that several origins state is about to be verified, so it is also asked about on its own."""
    tracing = _Tracing(team, dossier, quotes)
    in_parallel(lambda job: job(), tracing.jobs(), team.config.settings.concurrency)
    tracing.enter()


class _Tracing:
    def __init__(self, team: Team, dossier: Dossier, quotes: int) -> None:
        self._team, self._dossier, self._witnesses = team, dossier, 2 * quotes
        self._support = {item.id: rulings_for(dossier, item.id) for item in dossier.statements}
        self._claims = [item for item in dossier.statements if self._support[item.id] and not item.is_traced]
        self._shared = [item for item in self._claims if item.kind == "fact" and len(self._origins(item)) > 1]
        self._voices = fence(fit(_voice_lines(dossier), team.room("primary") // 3))
        self._primary: dict[str, _Primary] = {}
        self._first_hand: dict[str, str] = {}
        """By claim, the one body that could know it. Empty if there is none."""

    def jobs(self) -> list[Callable[[], None]]:
        shared = in_batches(self._shared, _SHARED_CLAIMS_PER_PROMPT)
        return [
            *(partial(self._ask_first_hand, batch) for batch in shared),
            *(partial(self._ask_primary, batch) for batch in in_batches(self._claims, _CLAIMS_PER_PROMPT)),
        ]

    def enter(self) -> None:
        """A claim that lacks either reply stays untraced, and so is never verified."""
        unanswered = {claim.id for claim in self._shared} - self._first_hand.keys()
        if unanswered:
            text = f"Claims left unverified, as no one ruled on who could know them: {len(unanswered)}."
            self._team.record.notice("not_judged", text)
        for claim in self._claims:
            if claim.id in self._primary and claim.id not in unanswered:
                _trace(claim, self._primary[claim.id], self._first_hand.get(claim.id))

    def _ask_primary(self, batch: list[Statement]) -> None:
        def values(part: list[Statement]) -> dict[str, object]:
            return {"claims": fence(self._by_witnesses(part)), "voices": self._voices}

        team = self._team
        for part, reply in team.ask_in_parts("primary", _Primary, batch, values, team.room("primary")):
            self._primary.update({claim.id: reply for claim in part if reply})

    def _ask_first_hand(self, batch: list[Statement]) -> None:
        def values(part: list[Statement]) -> dict[str, object]:
            return {"claims": fence(map(self._with_quotes, part)), "voices": self._voices}

        team, task = self._team, "first_hand"
        for _ in range(_TRIES):
            left_out = []
            for part, reply in team.ask_in_parts(task, _FirstHand, batch, values, team.room(task)):
                if reply:
                    answers = _answers(reply)
                    self._first_hand.update(
                        {item.id: answers[item.id] for item in part if item.id in answers}
                    )
                    left_out += [item for item in part if item.id not in answers]
            if not (batch := left_out):
                return

    def _by_witnesses(self, claims: Sequence[Statement]) -> Iterator[str]:
        groups: dict[str, list[str]] = {}
        for claim in claims:
            groups.setdefault(self._stated_by(claim), []).append(f"{claim.id} {claim.text}")
        for witnesses, lines in groups.items():
            yield from [f"Stated by {witnesses}:", *lines]

    def _with_quotes(self, claim: Statement) -> str:
        """Only a quote can show that a second party found the same for itself."""
        lines = [f"{claim.id} {claim.text}", f"  stated by: {self._stated_by(claim)}"]
        for ruling in self._origins(claim)[:_QUOTES]:
            who, date = witness(self._dossier, ruling), self._dossier.source(ruling.source).published
            lines.append(f"  ({who} | {date or 'undated'}) “{clip(ruling.quote, _QUOTE_TOKENS)}”")
        return "\n".join(lines)

    def _stated_by(self, claim: Statement) -> str:
        witnesses = dict.fromkeys(witness(self._dossier, ruling) for ruling in self._support[claim.id])
        return "; ".join(list(witnesses)[: self._witnesses])

    def _origins(self, claim: Statement) -> list[Ruling]:
        """A ruling for each voice that the pages credit or are."""
        voices, found = self._dossier.voices or [], {}
        for ruling in self._support[claim.id]:
            name = ruling.credit or ruling.source
            own = (voice.name for voice in voices if name in (*voice.credits, *voice.sources))
            found[next(own, name)] = ruling
        return list(found.values())


def _trace(claim: Statement, reply: _Primary, only: str | None) -> None:
    claim.is_traced = True
    claim.is_self_praise, claim.changes = claim.id in reply.self_praise, claim.id in reply.changing
    for body in reply.bodies:
        if not claim.is_known_only_to_primary and claim.id in body.only + body.public:
            claim.primary, claim.is_known_only_to_primary = body_name(body.name), claim.id in body.only
    if only is not None:  # it was given the quotes, so it has the last word
        claim.primary, claim.is_known_only_to_primary = only or claim.primary, bool(only)


def _answers(reply: _FirstHand) -> dict[str, str]:
    """A body of whose name nothing can be printed is no answer."""
    answers = {}
    for item in reply.claims:
        if (item.only or "").casefold() in ("", "none", "null"):
            answers[item.claim] = ""
        elif name := body_name(item.only or ""):
            answers[item.claim] = name
    return answers


def _voice_lines(dossier: Dossier) -> Iterator[str]:
    """A site that has other pages too is not listed, or they would all pass for that voice's."""
    for voice in dossier.voices or []:
        shared = {source.publisher for source in dossier.sources if source.id not in voice.sources}
        publishers = [dossier.source(source_id).publisher for source_id in voice.sources]
        names = dict.fromkeys([*(name for name in publishers if name not in shared), *voice.credits])
        yield f"{voice.name}: {', '.join(names)}" if names else voice.name
